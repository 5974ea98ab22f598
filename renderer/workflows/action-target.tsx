import { Autocomplete, Checkbox, Group, Select } from '@mantine/core'
import { useState } from 'react'
import { editedValues, type FlatValues } from '../../shared/form-fields.ts'
import { ParameterForm } from '../forms/parameter-form.tsx'
import { useApi } from '../ui/api.ts'
import { optionsOf, type TargetForm } from './target-choice.ts'

export function useActionTarget(): TargetForm {
  const [clusterId, setClusterId] = useState<string | null>(null)
  const [memberId, setMemberId] = useState<string | null>(null)
  const [action, setAction] = useState('')
  const [edits, setEdits] = useState<FlatValues>(new Map())
  const [split, setSplit] = useState(false)
  const clusters = useApi('clusters.list', {}).data?.filter(({ kind }) => kind === 'adcm')
  const cluster = clusters?.find(({ id }) => String(id) === clusterId)
  const services = useApi('services.list', cluster ? { clusterId: cluster.id } : null).data ?? []
  const hosts = useApi('hosts.list', cluster ? { clusterId: cluster.id } : null).data ?? []
  const parts = services.flatMap((service) => [service, ...service.components])
  const members = [...parts.map(({ id, key }) => ({ id, name: key })), ...hosts]
  const object = members.find(({ id }) => String(id) === memberId) ?? cluster
  const offered = useApi('actions.list', object ? { objectId: object.id } : null).data ?? []
  const address = object && action.trim() ? { objectId: object.id, action: action.trim() } : null
  const summary = offered.find(({ name }) => name === address?.action)
  const { data } = useApi('actions.form', summary ? address : null)
  const form = data?.parameters.length ? data : undefined

  /** The form's values belong to one action of one object. */
  function changing<Value>(set: (value: Value) => void): (value: Value) => void {
    return (value) => {
      set(value)
      setEdits(new Map())
    }
  }

  const field = (
    <>
      <Group grow>
        <Select
          label="Cluster"
          placeholder={clusters?.length === 0 ? 'No cluster has actions' : 'Choose'}
          data={optionsOf(clusters)}
          value={clusterId}
          onChange={changing(setClusterId)}
        />
        <Select
          label="Service, component or host"
          placeholder="The cluster itself"
          searchable
          clearable
          limit={200}
          data={optionsOf(members)}
          value={object === cluster ? null : memberId}
          onChange={changing(setMemberId)}
        />
      </Group>
      <Autocomplete
        label="Action name"
        description="Those available now are offered. Type the name of one that an earlier run will make available."
        data={[...new Set(offered.map(({ name }) => name))]}
        value={action}
        onChange={changing(setAction)}
      />
      {form && <ParameterForm form={form} edits={edits} onChange={setEdits} problems={[]} />}
      <Checkbox
        label="Split steps among instance groups, if the cluster routes its hosts"
        checked={split}
        onChange={(event) => setSplit(event.target.checked)}
      />
    </>
  )
  if (!address) return { field, choice: undefined }
  const request = { kind: 'action' as const, ...address, form: form && editedValues(form, edits) }
  const runs = `Action ${address.action} on ${object!.name}`
  return { field, choice: { target: { request, split }, name: summary?.displayName ?? address.action, runs } }
}
