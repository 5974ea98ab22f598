import { InvalidArgumentError } from 'commander'

/** For an option that may be given several times. */
export function collect(item: string, earlier: string[] = []): string[] {
  return [...earlier, item]
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.')
  return Number(text)
}
