import { Option, type Command } from 'commander'
import { randomUUID } from 'node:crypto'
import type { Input } from '../../../shared/contract/index.ts'
import type { Workflow } from '../../../shared/contract/workflows.ts'
import { edge, type Edge } from '../../../shared/plan.ts'
import { withEdge, withoutEdge, withoutNode } from '../../../shared/workflow.ts'
import { findNamed } from '../find-object.ts'
import { launching, launchOrPreview, type LaunchOptions } from '../launching.ts'
import { findWorkflow, requireTarget, takingTarget, type TargetOptions } from '../target-options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

function describe({ name, nodes, edges }: Workflow): string {
  const names = new Map(nodes.map((node) => [node.id, node.name]))
  const after = ({ id, needs }: Workflow['nodes'][number]): string =>
    edges
      .flatMap(({ from, to, when }) => (to === id ? `${names.get(from)} (${when})` : []))
      .join(needs === 'all' ? ' and ' : ' or ')
  return table(nodes, { node: (node) => node.name, launches: ({ runs }) => runs, after }, `${name} has no node yet.`)
}

function nodeId({ nodes }: Workflow, wanted: string): string {
  return findNamed(nodes, ({ name }) => name, wanted, 'node').id
}

async function edit(
  { call, print }: Terminal,
  name: string,
  change: (workflow: Workflow) => Partial<Input<'workflows.save'>>,
): Promise<void> {
  const workflow = await findWorkflow(call, name)
  const { id: workflowId, nodes, edges } = workflow
  const saved = await call('workflows.save', { workflowId, name, nodes, edges, ...change(workflow) })
  print(saved, describe(saved))
}

async function list({ call, print }: Terminal): Promise<void> {
  const workflows = await call('workflows.list', {})
  const text = table(
    workflows,
    {
      name: ({ name }) => name,
      nodes: ({ nodes }) => nodes.length,
      owner: ({ owner }) => owner,
      'last run': ({ lastRun }) => lastRun && `${lastRun.id} ${lastRun.status}`,
    },
    'There are no workflows.',
  )
  print({ workflows }, text)
}

async function show({ call, print }: Terminal, name: string): Promise<void> {
  const workflow = await findWorkflow(call, name)
  print(workflow, describe(workflow))
}

async function create({ call, print }: Terminal, name: string): Promise<void> {
  print(await call('workflows.save', { name, nodes: [], edges: [] }), `Created the workflow ${name}.`)
}

async function add(
  terminal: Terminal,
  name: string,
  node: string,
  options: TargetOptions & { needsAll?: boolean },
): Promise<void> {
  const target = await requireTarget(terminal.call, options)
  const added = { id: randomUUID(), name: node, target, needs: options.needsAll ? ('all' as const) : ('any' as const) }
  await edit(terminal, name, ({ nodes }) => ({ nodes: [...nodes, added] }))
}

function remove(terminal: Terminal, name: string, node: string): Promise<void> {
  return edit(terminal, name, (workflow) => withoutNode(workflow, nodeId(workflow, node)))
}

function link(terminal: Terminal, name: string, from: string, to: string, { on }: { on: Edge['when'] }): Promise<void> {
  return edit(terminal, name, (workflow) => ({
    edges: withEdge(workflow.edges, { from: nodeId(workflow, from), to: nodeId(workflow, to), when: on }),
  }))
}

function unlink(terminal: Terminal, name: string, from: string, to: string): Promise<void> {
  return edit(terminal, name, (workflow) => ({
    edges: withoutEdge(workflow.edges, { from: nodeId(workflow, from), to: nodeId(workflow, to) }),
  }))
}

function save(terminal: Terminal, name: string, { rename }: { rename?: string }): Promise<void> {
  return edit(terminal, name, () => ({ name: rename ?? name }))
}

async function destroy({ call, print }: Terminal, name: string): Promise<void> {
  const { id: workflowId } = await findWorkflow(call, name)
  print(await call('workflows.delete', { workflowId }), `Deleted the workflow ${name}.`)
}

async function run(terminal: Terminal, name: string, options: LaunchOptions): Promise<void> {
  const { id: workflowId } = await findWorkflow(terminal.call, name)
  await launchOrPreview(terminal, { kind: 'workflow', workflowId }, options)
}

export function define(workflow: Command): void {
  const sub = (usage: string, about: string): Command => workflow.command(usage).description(about)

  workflow.description('keep and run workflows: templates and actions, joined by success, failure and always')
  sub('list', 'list the workflows').action(perform(list))
  sub('show <name>', 'show its nodes and what each follows').action(perform(show))
  sub('create <name>', 'create an empty workflow').action(perform(create))
  takingTarget(sub('add <name> <node>', 'add a node'))
    .option('--needs-all', 'start only if every edge into it holds, rather than any')
    .action(perform(add))
  sub('remove <name> <node>', 'remove a node and its edges').action(perform(remove))
  sub('link <name> <from> <to>', 'add an edge, or change its kind')
    .addOption(new Option('--on <outcome>', 'when it holds').choices(edge.shape.when.options).default('success'))
    .action(perform(link))
  sub('unlink <name> <from> <to>', 'remove an edge').action(perform(unlink))
  sub('set <name>', 'rename it, or just become its owner').option('--rename <name>').action(perform(save))
  sub('delete <name>', 'delete a workflow; its runs stay').action(perform(destroy))
  launching(sub('run <name>', 'run it')).action(perform(run))
}
