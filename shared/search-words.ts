const MOST_WORDS = 8

export function wordsOf(text: string): string[] {
  return text.toLowerCase().split(/\s+/).filter(Boolean).slice(0, MOST_WORDS)
}

export function holdsAll(text: string, words: readonly string[]): boolean {
  const lowered = text.toLowerCase()
  return words.every((word) => lowered.includes(word))
}
