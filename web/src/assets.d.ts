/** The build turns each into its address. */
declare module "*.svg" {
  const address: string;
  export default address;
}
