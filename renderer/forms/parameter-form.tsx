import { Checkbox } from '@mantine/core'
import { IconSearchOff } from '@tabler/icons-react'
import { type ReactNode, useMemo, useState } from 'react'
import { fieldsOf, flatten, isSwitchedOff, valueOf, type FlatValues } from '../../shared/form-fields.ts'
import type { FormDescription } from '../../shared/parameters.ts'
import type { Problem } from '../../shared/problem.ts'
import { sameValue, type Value } from '../../shared/value.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { FilterInput } from '../ui/filter-input.tsx'
import { FieldRow, type Overriding } from './field-row.tsx'
import classes from './parameter-form.module.css'
import { isMarked, shownFields, type FormField } from './shown-fields.ts'
import { VirtualRows } from './virtual-rows.tsx'

const MOST_WITHOUT_SEARCH = 8

interface ParameterFormProps {
  form: FormDescription
  /** Only the values that differ from the form's. `editedValues` makes of them what is submitted. */
  edits: FlatValues
  onChange: (edits: FlatValues) => void
  /** Of the last refusal. Each is shown at its field until that is edited. */
  problems?: readonly Problem[]
  readOnly?: boolean
  /** The form is the object's own configuration, so variants follow the lists in it as they are edited. */
  ownConfig?: boolean
  /** The form is a config host group's. */
  overriding?: Overriding
  /** Before the search. */
  toolbar?: ReactNode
}

export function ParameterForm(props: ParameterFormProps): ReactNode {
  const { form, edits, onChange, problems, readOnly = false, ownConfig = false, overriding, toolbar } = props
  const fields = useMemo(() => fieldsOf(form.parameters), [form.parameters])
  const saved = useMemo(() => flatten(form.parameters, form.values), [form])
  const values = new Map([...saved, ...edits])
  const [search, setSearch] = useState('')
  const [advanced, setAdvanced] = useState(false)
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map())
  const [refused, setRefused] = useState({ problems, edits })
  if (refused.problems !== problems) setRefused({ problems, edits })
  const faults = Map.groupBy(problems ?? [], ({ field }) => field)

  const isOpen = (group: FormField): boolean => folds.get(group.path) ?? valueOf(group, values) !== false
  const isFaulty = ({ path }: FormField): boolean => faults.has(path)
  const rows = shownFields(fields, { values, saved, search, advanced, isOpen, isFaulty })
  const hasAdvanced = fields.some((field) => isMarked(field, 'advanced') && !isMarked(field, 'invisible'))

  function change(field: FormField, value: Value): void {
    const next = new Map(edits)
    if (sameValue(value, valueOf(field, saved), true)) next.delete(field.path)
    else next.set(field.path, value)
    onChange(next)
  }

  function renderRow(field: FormField): ReactNode {
    const { path } = field
    const standing = edits.get(path) === refused.edits.get(path) ? faults.get(path) : undefined
    return (
      <FieldRow
        field={ownConfig ? withLiveCandidates(field, values) : field}
        value={valueOf(field, values)}
        saved={valueOf(field, saved)}
        onChange={(value) => change(field, value)}
        errors={standing?.map(({ message }) => message) ?? []}
        readOnly={readOnly}
        overriding={overriding}
        switchedOff={isSwitchedOff(field, values)}
        open={isOpen(field)}
        onToggle={() => setFolds(new Map(folds).set(path, !isOpen(field)))}
      />
    )
  }

  return (
    <div className={classes.form}>
      {(toolbar || fields.length > MOST_WITHOUT_SEARCH || hasAdvanced) && (
        <div className="toolbar">
          {toolbar}
          <FilterInput label="Search parameters" value={search} onChange={setSearch} />
          {hasAdvanced && <Checkbox label="Show advanced" checked={advanced} onChange={() => setAdvanced(!advanced)} />}
        </div>
      )}
      {rows.length === 0 && search !== '' && (
        <EmptyState
          icon={IconSearchOff}
          title="No parameter matches"
          text="Names, descriptions and values are searched."
        />
      )}
      <VirtualRows rows={rows} renderRow={renderRow} reveal={{ index: rows.findIndex(isFaulty), when: problems }} />
    </div>
  )
}

function withLiveCandidates(field: FormField, values: FlatValues): FormField {
  const { source } = field.parameter
  const list = source?.type === 'config' ? values.get(source.name) : undefined
  if (!Array.isArray(list)) return field
  return { ...field, parameter: { ...field.parameter, candidates: list.filter((item) => typeof item === 'string') } }
}
