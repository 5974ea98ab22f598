import { lookup, lookupService } from 'node:dns/promises'
import { z } from 'zod'
import { Refusal } from '../../shared/problem.ts'
import type { TemplateRequest } from '../../shared/template.ts'
import { listed } from '../../shared/words.ts'
import { connectionsOf } from '../ansible/connections.ts'
import { routeHosts } from '../planning/routing/buckets.ts'
import { launchSettings } from '../planning/templates/launch-settings.ts'
import type { TriggerRow } from '../store/schema/triggers.ts'
import type { Store } from '../store/store.ts'
import { fire, refuseIfUnderWay, type Engine } from './fire.ts'
import { answerOf, FORBIDDEN, isSameSecret, type Answer, type Incoming } from './incoming.ts'

interface Candidate {
  id: number
  name: string
  /** Where a job would connect to. */
  address: string
}

const keyHolder = z.object({ host_config_key: z.string() })

function keyIn({ body }: Incoming): string {
  const text = new TextDecoder().decode(body).trim()
  try {
    return keyHolder.parse(JSON.parse(text)).host_config_key
  } catch {
    return new URLSearchParams(text).get('host_config_key') ?? ''
  }
}

function candidatesOf(store: Store, request: TemplateRequest): Candidate[] {
  const { inventory, hosts } = launchSettings(store, request)
  const variables = new Map(routeHosts(inventory, 'ansible_host').map(({ host, value }) => [host, value]))
  const enabledIds = hosts.flatMap(({ id, enabled }) => (enabled ? id : []))
  return connectionsOf(store, enabledIds).map(({ id, name, connection }) => ({
    id,
    name,
    address: (connection.address ?? variables.get(name) ?? name).toLowerCase(),
  }))
}

/** Whoever holds an address can give it any name, so a name counts only if it leads back to the address. */
async function confirmedNames(address: string): Promise<string[]> {
  const leadsBack = async (name: string): Promise<string[]> => {
    const found = await lookup(name, { all: true }).catch(() => [])
    return found.some((each) => each.address === address) ? [name] : []
  }
  const reverse = await lookupService(address, 0).catch(() => undefined)
  if (!reverse || reverse.hostname === address) return []
  const name = reverse.hostname.toLowerCase()
  return (await Promise.all([name, name.split('.')[0]!].map(leadsBack))).flat()
}

async function callingHost(candidates: Candidate[], source: string): Promise<Candidate> {
  const known = candidates.some(({ address }) => address === source) ? [source] : await confirmedNames(source)
  const matches = candidates.filter(({ address }) => known.includes(address))
  if (matches.length === 1) return matches[0]!
  const which =
    matches.length === 0 ? 'No enabled host has' : `Several hosts (${listed(matches.map(({ name }) => name))}) have`
  throw new Refusal('invalid', `${which} the address ${source}.`)
}

export async function receiveCallback(engine: Engine, callback: TriggerRow, incoming: Incoming): Promise<Answer> {
  if (!isSameSecret(keyIn(incoming), engine.store.unseal<string>(callback.secret!))) return FORBIDDEN
  return answerOf(
    await fire(engine, callback, async (saved) => {
      const request = saved.request as TemplateRequest
      const host = await callingHost(candidatesOf(engine.store, request), incoming.address)
      const key = String(host.id)
      refuseIfUnderWay(engine, callback, key)
      return { request: { ...request, callingHostId: host.id }, key }
    }),
  )
}
