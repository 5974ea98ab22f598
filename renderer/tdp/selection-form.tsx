import { Checkbox, Group, MultiSelect, NativeSelect, NumberInput, Textarea, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import type { TdpOverview } from '../../shared/contract/tdp.ts'
import type { DagSelection, OpsSelection, Selection } from '../../shared/tdp.ts'
import { CodeEditor } from '../ui/code-editor.tsx'

interface FormProps<Edited> {
  overview: TdpOverview
  selection: Edited
  onChange: (selection: Edited) => void
}

interface NamesProps {
  label: string
  /** What an empty choice means. */
  none: string
  choices: string[]
  value: string[] | undefined
  onChange: (value: string[]) => void
}

function Names({ label, none, choices, value = [], onChange }: NamesProps): ReactNode {
  return (
    <MultiSelect
      {...{ label, value, onChange }}
      placeholder={value.length > 0 ? '' : none}
      data={choices}
      limit={100}
      searchable
      hidePickedOptions
      nothingFoundMessage="Nothing matches"
    />
  )
}

function Interval<Edited extends { rollingInterval?: number }>({ selection, onChange }: FormProps<Edited>): ReactNode {
  return (
    <NumberInput
      label="Seconds to wait after each restart"
      placeholder="No wait"
      allowDecimal={false}
      allowNegative={false}
      hideControls
      value={selection.rollingInterval ?? ''}
      onChange={(value) => onChange({ ...selection, rollingInterval: value === '' ? undefined : Number(value) })}
    />
  )
}

function DagForm(props: FormProps<DagSelection>): ReactNode {
  const { overview, selection } = props
  const change = (part: Partial<DagSelection>): void => props.onChange({ ...selection, ...part })
  const nodes = overview.graph.steps.map(({ id }) => id)
  return (
    <>
      <Names
        label="Up to"
        none="The end"
        choices={nodes}
        value={selection.targets}
        onChange={(targets) => change({ targets, sources: [] })}
      />
      <Names
        label="Or from"
        none="The beginning"
        choices={nodes}
        value={selection.sources}
        onChange={(sources) => change({ sources, targets: [] })}
      />
      <Group gap="xs" align="end" wrap="nowrap">
        <TextInput
          flex={1}
          label="Only names that match"
          placeholder={selection.filterType === 'regex' ? '.*_config' : '*_config'}
          value={selection.filter ?? ''}
          onChange={(event) => change({ filter: event.currentTarget.value })}
        />
        <NativeSelect
          aria-label="Filter type"
          data={['glob', 'regex']}
          value={selection.filterType ?? 'glob'}
          onChange={(event) => change({ filterType: event.currentTarget.value as DagSelection['filterType'] })}
        />
      </Group>
      <NativeSelect
        label="In place of each start"
        data={['start', 'restart', 'stop']}
        value={selection.restart ? 'restart' : selection.stop ? 'stop' : 'start'}
        onChange={({ currentTarget: { value } }) => change({ restart: value === 'restart', stop: value === 'stop' })}
      />
      <Checkbox
        label="Reverse the order"
        checked={selection.reverse ?? false}
        onChange={(event) => change({ reverse: event.currentTarget.checked })}
      />
      <Names
        label="Hosts"
        none="All"
        choices={overview.hosts}
        value={selection.hosts}
        onChange={(hosts) => change({ hosts })}
      />
      <Interval {...props} />
    </>
  )
}

function OpsForm(props: FormProps<OpsSelection>): ReactNode {
  const { overview, selection } = props
  const change = (part: Partial<OpsSelection>): void => props.onChange({ ...selection, ...part })
  const names = overview.operations.map(({ name }) => name).sort()
  return (
    <>
      <Names
        label="Operations, in order"
        none="Choose one or more"
        choices={names}
        value={selection.operations}
        onChange={(operations) => change({ operations })}
      />
      <Names
        label="Hosts"
        none="All"
        choices={overview.hosts}
        value={selection.hosts}
        onChange={(hosts) => change({ hosts })}
      />
      <Textarea
        label="Extra variables"
        description="One NAME=VALUE to a line."
        classNames={{ input: 'mono' }}
        rows={3}
        defaultValue={selection.extraVars?.join('\n')}
        onChange={(event) => change({ extraVars: event.currentTarget.value.split('\n').filter((line) => line.trim()) })}
      />
      <Interval {...props} />
    </>
  )
}

export function SelectionForm({ selection, ...props }: FormProps<Selection>): ReactNode {
  switch (selection.type) {
    case 'dag':
      return <DagForm {...props} selection={selection} />
    case 'ops':
      return <OpsForm {...props} selection={selection} />
    case 'reconfigure':
      return <Interval {...props} selection={selection} />
    case 'resume':
      return (
        <div className="muted">
          Runs every row of {selection.runId ? `run ${selection.runId}` : 'the latest run'} that did not succeed.
        </div>
      )
    case 'text':
      return (
        <>
          <div className="muted">
            One row to a line, run in this order: <span className="mono">OPERATION [on HOST] [with A=1,B=2]</span>
          </div>
          <CodeEditor
            label="Plan text"
            value={selection.text}
            onChange={(text) => props.onChange({ type: 'text', text })}
          />
        </>
      )
  }
}
