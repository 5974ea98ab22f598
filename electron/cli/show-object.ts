import type { Terminal } from './terminal.ts'
import { table } from './text.ts'

export async function showObject(terminal: Terminal, objectId: number): Promise<void> {
  const object = await terminal.call('objects.get', { objectId })
  const { name, type, ancestors, prototype } = object
  const facts = Object.entries({
    [type]: [...ancestors.map((ancestor) => ancestor.name), name].join(' / '),
    description: object.description,
    definition: prototype && `${prototype.key} ${prototype.version}`,
    state: object.enabled ? object.state : `${object.state} (disabled)`,
    maintenance: object.maintenance?.shown,
    ...(object.provider && { provider: object.provider.name }),
    'multi-states': object.multiState.join(', '),
    components: object.components.map((component) => component.name).join(', '),
    info: object.info,
  })
  const lines = facts.flatMap(([label, text]) => (text ? `${label.padEnd(14)}${text}` : []))
  const concerns = table(
    object.concerns,
    {
      concern: ({ kind, name: flag }) => (kind === 'flag' ? `flag ${flag}` : kind),
      on: ({ owner }) => owner.name,
      reason: ({ reason }) => reason,
    },
    'No issues, locks or flags.',
  )
  terminal.print(object, [...lines, '', concerns].join('\n'))
}
