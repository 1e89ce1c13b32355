// In place of Node's module, which the unpacker asks for even in a browser.
export const { ReadableStream } = globalThis;
