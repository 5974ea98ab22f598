import { ActionIcon, Badge, Checkbox, UnstyledButton } from '@mantine/core'
import {
  IconArrowBackUp,
  IconChevronDown,
  IconChevronRight,
  IconEraser,
  IconRestore,
  type Icon,
} from '@tabler/icons-react'
import type { CSSProperties, ReactNode } from 'react'
import { defaultOf, holdsValue } from '../../shared/form-fields.ts'
import { isEmpty, isGroup, isSecret, unfinishedIn, type FormParameter } from '../../shared/parameters.ts'
import { sameValue, type Value } from '../../shared/value.ts'
import { ParameterControl } from './controls/parameter-control.tsx'
import classes from './parameter-form.module.css'
import { groupsAround, hasRow, type FormField } from './shown-fields.ts'

/** Only the paths in `own` can be edited. The others show the owner's values. */
export interface Overriding {
  own: ReadonlySet<string>
  onToggle: (path: string) => void
}

interface FieldRowProps {
  field: FormField
  value: Value
  /** The value before the operator's edits. */
  saved: Value
  onChange: (value: Value) => void
  errors: readonly string[]
  readOnly: boolean
  overriding?: Overriding
  switchedOff: boolean
  open: boolean
  onToggle: () => void
}

function limitsOf({ min, max, pattern }: FormParameter): string | undefined {
  if (pattern !== undefined) return `Matches ${pattern}`
  if (min !== undefined) return max === undefined ? `At least ${min}` : `From ${min} to ${max}`
  return max === undefined ? undefined : `At most ${max}`
}

/** Emptying a control unsets the value, except for plain text that had one: there an empty text may be what is meant. */
function emptied(parameter: FormParameter, saved: Value): Value {
  const isPlainText = parameter.type === 'string' || parameter.type === 'text'
  return isPlainText && saved !== null ? '' : null
}

export function FieldRow(props: FieldRowProps): ReactNode {
  const { field, value, saved, onChange, readOnly, overriding, switchedOff } = props
  const { parameter } = field
  const disabled = readOnly || parameter.frozen === true || overriding?.own.has(field.path) === false
  const required = parameter.required && parameter.type !== 'group' && !switchedOff
  const reason = unfinishedIn(value)?.__unfinished
  const errors = reason === undefined ? props.errors : [reason]
  const notes = [parameter.description, limitsOf(parameter)].filter(Boolean)
  return (
    <div
      className={classes.row}
      style={{ '--depth': groupsAround(field).filter(hasRow).length } as CSSProperties}
      data-path={field.path}
      data-group={isGroup(parameter) || undefined}
      data-edited={!sameValue(value, saved, true) || undefined}
    >
      <FieldName {...props} required={required} />
      <div className={classes.control}>
        {holdsValue(field) && (
          <ParameterControl
            parameter={parameter}
            label={parameter.displayName}
            value={value}
            disabled={disabled}
            invalid={errors.length > 0}
            onChange={(next) => onChange(next === '' ? emptied(parameter, saved) : next)}
          />
        )}
        {errors.map((error) => (
          <div key={error} role="alert" className={classes.error}>
            {error}
          </div>
        ))}
        {errors.length === 0 && required && isEmpty(parameter, value) && (
          <div className={classes.missing}>Needs a value</div>
        )}
        {notes.map((note) => (
          <div key={note} className={classes.note}>
            {note}
          </div>
        ))}
      </div>
      <div className={classes.actions}>{holdsValue(field) && !disabled && <FieldActions {...props} />}</div>
    </div>
  )
}

function OverrideMark({ field: { path, parameter }, own, onToggle }: Overriding & { field: FormField }): ReactNode {
  const { groupCustomization, displayName } = parameter
  return (
    <Checkbox
      aria-label={`Override ${displayName}`}
      title={groupCustomization ? "Make it the group's own" : 'The bundle does not let a group override it'}
      disabled={!groupCustomization}
      checked={own.has(path)}
      onChange={() => onToggle(path)}
    />
  )
}

function FieldName({ field, open, onToggle, required, overriding }: FieldRowProps & { required: boolean }): ReactNode {
  const { parameter } = field
  const hasOtherName = parameter.displayName.toLowerCase() !== parameter.name.toLowerCase()
  const Chevron = open ? IconChevronDown : IconChevronRight
  const name = (
    <span>
      {parameter.displayName}
      {required && (
        <span className={classes.required} title="Required">
          {' *'}
        </span>
      )}
    </span>
  )
  return (
    <div className={classes.name}>
      {overriding && holdsValue(field) && <OverrideMark field={field} {...overriding} />}
      {isGroup(parameter) ? (
        <UnstyledButton className={classes.fold} aria-expanded={open} onClick={onToggle}>
          <Chevron size={14} aria-hidden />
          {name}
        </UnstyledButton>
      ) : (
        name
      )}
      {hasOtherName && !isGroup(parameter) && <span className="mono muted">{parameter.name}</span>}
      {parameter.frozen && holdsValue(field) && (
        <Badge>{'restrictions' in parameter ? 'Restricted' : 'Read-only in this state'}</Badge>
      )}
      {isSecret(parameter) && <Badge>Secret</Badge>}
    </div>
  )
}

function FieldActions({ field: { parameter }, value, saved, onChange }: FieldRowProps): ReactNode {
  const fallback = defaultOf(parameter)
  const actions: [offered: boolean, title: string, icon: Icon, target: Value][] = [
    [!sameValue(saved, fallback, true), 'Undo the edit', IconArrowBackUp, saved],
    [fallback !== null, 'Reset to the default', IconRestore, fallback],
    [parameter.type !== 'group' && (!parameter.required || fallback === null), 'Unset', IconEraser, null],
  ]
  return actions
    .filter(([offered, , , target]) => offered && !sameValue(value, target, true))
    .map(([, title, Icon, target]) => (
      <ActionIcon
        key={title}
        title={title}
        aria-label={`${title}: ${parameter.displayName}`}
        onClick={() => onChange(target)}
      >
        <Icon size={14} />
      </ActionIcon>
    ))
}
