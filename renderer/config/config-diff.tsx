import { IconEqual } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ConfigAddress, ValueDifference } from '../../shared/contract/config.ts'
import { fieldsOf } from '../../shared/form-fields.ts'
import { placeholderIn, type Parameter } from '../../shared/parameters.ts'
import { formatJson } from '../../shared/value-text.ts'
import { sameValue, type Value } from '../../shared/value.ts'
import { VirtualRows } from '../forms/virtual-rows.tsx'
import { useApi } from '../ui/api.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { TextDiff } from '../ui/text-diff.tsx'
import classes from './config.module.css'

interface ConfigDiffProps {
  address: ConfigAddress
  parameters: readonly Parameter[]
  from: number
  to: number
}

export function ConfigDiff({ address, parameters, from, to }: ConfigDiffProps): ReactNode {
  const absent = address.groupId === undefined ? '(no such parameter)' : '(follows the owner)'
  const byPath = new Map(fieldsOf(parameters).map(({ path, parameter }) => [path, parameter]))
  return (
    <Loaded query={useApi('config.diff', { ...address, from, to })}>
      {(differences) =>
        differences.length === 0 ? (
          <EmptyState icon={IconEqual} title={`Revisions ${from} and ${to} hold the same values`} />
        ) : (
          <>
            <div className={classes.caption}>
              From revision {from} to revision {to}
            </div>
            <VirtualRows
              rows={differences}
              renderRow={(row) => <Difference {...row} absent={absent} parameter={byPath.get(row.path)} />}
            />
          </>
        )
      }
    </Loaded>
  )
}

function wordsFor(side: Value, parameter: Parameter | undefined): string {
  if (side === null) return '(not set)'
  if (side === '') return '(empty)'
  if (placeholderIn(side)) return '(secret)'
  if (parameter?.type === 'group') return side ? 'On' : 'Off'
  const option = parameter?.options?.find(({ value }) => sameValue(value, side))
  return option?.label ?? (typeof side === 'string' ? side : formatJson(side))
}

function Difference({
  path,
  before,
  after,
  parameter,
  absent,
}: ValueDifference & { parameter?: Parameter; absent: string }): ReactNode {
  const words = (side: Value | undefined): string => (side === undefined ? absent : wordsFor(side, parameter))
  const [old, next] = [words(before), words(after)]
  return (
    <div className={classes.difference} data-path={path}>
      <div>
        {parameter && parameter.displayName !== parameter.name && <span>{parameter.displayName} </span>}
        <span className="mono muted">{path}</span>
      </div>
      {old.includes('\n') || next.includes('\n') ? (
        <TextDiff label={`Change of ${path}`} before={old} after={next} />
      ) : (
        <div className="mono">
          <del>{old}</del> → <ins>{old === '(secret)' && next === old ? '(another secret)' : next}</ins>
        </div>
      )}
    </div>
  )
}
