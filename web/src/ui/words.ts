/** With commas between the thousands. */
export function figure(number: number | bigint): string {
  return number.toLocaleString("en");
}

/** Such as `1 move` or `1,200 moves`. */
export function counted(number: number | bigint, noun: string): string {
  return `${figure(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;
}
