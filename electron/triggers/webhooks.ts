import { createHmac } from 'node:crypto'
import { Refusal } from '../../shared/problem.ts'
import { webhookDelivery } from '../../shared/template.ts'
import { withDelivery } from '../planning/workflows/workflow-kind.ts'
import type { TriggerRow } from '../store/schema/triggers.ts'
import { fire, type Engine } from './fire.ts'
import { lastLaunch } from './firings.ts'
import { answerOf, FORBIDDEN, isSameSecret, type Answer, type Incoming } from './incoming.ts'

function isSigned({ header, body }: Incoming, secret: string): boolean {
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`
  return isSameSecret(header('x-hub-signature-256') ?? '', signature)
}

function hasToken({ header }: Incoming, secret: string): boolean {
  return isSameSecret(header('x-gitlab-token') ?? header('authorization')?.replace(/^Bearer /i, '') ?? '', secret)
}

/** GitHub can also send its JSON as the field of a form. */
function payloadOf({ body }: Incoming): string {
  const text = new TextDecoder().decode(body).trim()
  return text.startsWith('payload=') ? new URLSearchParams(text).get('payload')! : text || '{}'
}

export async function receiveWebhook(engine: Engine, webhook: TriggerRow, incoming: Incoming): Promise<Answer> {
  const { store } = engine
  const { header } = incoming
  const isProven = 'proof' in webhook.cause && webhook.cause.proof === 'token' ? hasToken : isSigned
  if (!isProven(incoming, store.unseal<string>(webhook.secret!))) return FORBIDDEN

  const event = header('x-github-event') ?? header('x-gitlab-event') ?? ''
  if (event === 'ping') return { status: 200, body: { message: 'The webhook is ready. A ping launches nothing.' } }
  const key = header('x-github-delivery') || header('idempotency-key') || header('x-gitlab-event-uuid') || undefined
  const earlier = key === undefined ? undefined : lastLaunch(store, webhook.id, key)
  if (earlier) return { status: 202, body: { runId: earlier.runId, message: 'This delivery was launched before.' } }

  return answerOf(
    await fire(engine, webhook, (saved) => {
      const delivery = webhookDelivery.safeParse({ event, id: key ?? '', payload: payloadOf(incoming) })
      if (!delivery.success) throw new Refusal('invalid', 'The payload is not JSON.')
      return { ...withDelivery(saved, delivery.data), key }
    }),
  )
}
