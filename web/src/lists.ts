/** Safari 15 has neither `with` nor `toSpliced`. */

export function replaced<T>(list: T[], index: number, item: T): T[] {
  return list.map((old, place) => (place === index ? item : old));
}

export function without<T>(list: T[], index: number): T[] {
  return list.filter((_, place) => place !== index);
}
