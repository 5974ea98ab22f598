import { useLocation } from '@tanstack/react-router'
import { holdsAll, wordsOf } from '../../shared/search-words.ts'
import { useApi } from '../ui/api.ts'
import { actionsOf, entryOf, standingEntries, templateLaunch, type Entry } from './entries.tsx'

const LAUNCH = 'launch'

function useObjectOnScreen(): number | undefined {
  const id = /^\/(?:clusters|objects)\/(\d+)/.exec(useLocation().pathname)?.[1]
  return id === undefined ? undefined : Number(id)
}

/** Until `isCurrent`, the entries may still be those of an earlier text. */
export function useEntries(text: string): { entries: Entry[]; isCurrent: boolean; error: unknown } {
  const words = wordsOf(text)
  const sought = words.filter((word) => word !== LAUNCH).join(' ')
  const things = useApi('search.things', { text: sought, limit: words.length > 0 ? 30 : 8 }, { keepPrevious: true })
  const targets = useApi('search.targets', { text, objectId: useObjectOnScreen() }, { keepPrevious: true })
  const matches = ({ label, context = '' }: Entry): boolean => holdsAll(`${label} ${context}`, words)
  const found = things.data ?? []
  const launches = found.filter(({ type }) => type === 'template' && words.length > 0).map(templateLaunch)
  const actions = [...(targets.data ?? []).flatMap(actionsOf), ...launches].filter(matches)
  // An action leads when it is asked for by name. An object's name alone asks for the object.
  const { asked = [], others = [] } = Object.groupBy(actions, ({ context = '' }) =>
    words.length > 0 && holdsAll(context, words) ? 'others' : 'asked',
  )
  const { runs = [], objects = [] } = Object.groupBy(found.map(entryOf), ({ kind }) =>
    kind === 'run' ? 'runs' : 'objects',
  )
  const standing = standingEntries.filter(matches)
  const { named = [], mentioned = [] } = Object.groupBy(standing, ({ label }) =>
    label.toLowerCase().startsWith(words.join(' ')) && words.length > 0 ? 'named' : 'mentioned',
  )
  return {
    entries: [...named, ...asked, ...objects, ...mentioned, ...others, ...runs],
    isCurrent: [things, targets].every(({ isPending, isPlaceholderData }) => !isPending && !isPlaceholderData),
    error: things.error ?? targets.error,
  }
}
