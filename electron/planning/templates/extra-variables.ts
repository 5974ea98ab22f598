import { randomBytes } from 'node:crypto'
import type { Parameter } from '../../../shared/parameters.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { ANSWER_FIELD, type WebhookDelivery } from '../../../shared/template.ts'
import { entriesOf, isMapping, lookUp, mappingOf, unsafe, type Entry, type Mapping } from '../../../shared/value.ts'
import { checkStaysData, keepAsText } from '../../bundles/parameters/operator-text.ts'
import type { VariablePrompt } from '../../bundles/playbooks/model.ts'
import { mergeVariables } from '../../formats/inventory/builder.ts'
import { readData } from '../../formats/inventory/source-file.ts'

/** Variables given at launch are one untrusted value, under the rules of a form's JSON field. */
const GIVEN_VARIABLES: Parameter = {
  name: 'variables',
  type: 'json',
  displayName: 'Variables',
  description: '',
  required: false,
  default: null,
  groupCustomization: false,
}
const SALT_SIZES: Record<string, number> = { des_crypt: 2, md5_crypt: 8, bcrypt: 22 }

export interface ExtraVariables {
  extraVars: Mapping
  /** The answers to private questions. */
  secrets: string[]
}

export function parseVariables(text: string): Mapping {
  const variables = readData(text, 'Variables').value ?? {}
  if (isMapping(variables)) return variables
  throw new Refusal('invalid', 'The variables are not a mapping.', [
    { field: 'variables', message: 'Write each variable as "name: value".' },
  ])
}

function literalVariables(text: string): Mapping {
  const variables = parseVariables(text)
  refuseIfAny(
    checkStaysData(GIVEN_VARIABLES, variables).map((message) => ({ field: 'variables', message })),
    'The variables cannot be used.',
  )
  return keepAsText(GIVEN_VARIABLES, variables) as Mapping
}

/** Under the names that playbooks written for AWX expect. */
export function withWebhook(variables: Mapping, delivery: WebhookDelivery | undefined): Mapping {
  if (!delivery) return variables
  const headers = { awx_webhook_event_type: unsafe(delivery.event), awx_webhook_event_guid: unsafe(delivery.id) }
  const payload = literalVariables(`{"awx_webhook_payload": ${delivery.payload}}`)
  return mergeVariables(mergeVariables(variables, headers), payload)
}

/** Ansible does not ask for what an extra variable sets. */
export function openQuestions(prompts: readonly VariablePrompt[], variables: Mapping): VariablePrompt[] {
  return prompts.filter(({ name }) => lookUp(variables, name) === undefined)
}

/** It ends in one of the few letters that bcrypt allows there. */
function randomSalt(size: number): string {
  const letters = randomBytes(size).toString('base64').replaceAll('+', '.')
  return `${letters.slice(0, size - 1)}e`
}

/** As at Ansible's own prompt, an empty answer takes the default, which alone may be a template. */
function answerEntries({ name, hash, default: fallback }: VariablePrompt, typed: string, index: number): Entry[] {
  const answer = typed === '' && fallback !== null ? fallback : unsafe(typed)
  if (!hash) return [[name, answer]]
  // The salt is chosen here, since Ansible evaluates the hash anew at each use.
  const salt = hash.salt ?? randomSalt(hash.saltSize ?? SALT_SIZES[hash.algorithm] ?? 16)
  const holder = `windlass_prompt_${index}`
  return [
    [holder, { answer, algorithm: hash.algorithm, salt }],
    [name, `{{ ${holder}.answer | password_hash(${holder}.algorithm, ${holder}.salt) }}`],
  ]
}

function answerProblems(questions: VariablePrompt[], answers: ReadonlyMap<string, string>): Problem[] {
  return questions
    .filter(({ name, default: fallback }) => fallback === null && !answers.has(name))
    .map(({ name }) => ({ field: ANSWER_FIELD + name, message: 'The playbook asks for this, and has no default.' }))
}

/** From the weakest: the template's variables, those given at launch, and the answers to the playbook's questions. */
export function extraVariables(
  ofTemplate: Mapping,
  givenText: string,
  prompts: readonly VariablePrompt[],
  givenAnswers: Record<string, string>,
): ExtraVariables {
  const variables = mergeVariables(ofTemplate, literalVariables(givenText))
  const answers = new Map(Object.entries(givenAnswers))
  const open = openQuestions(prompts, variables)
  refuseIfAny(answerProblems(open, answers), 'The playbook needs answers.')
  const entries = open.flatMap((prompt, index) => answerEntries(prompt, answers.get(prompt.name) ?? '', index))
  const secretOf = ({ name, default: fallback }: VariablePrompt): string[] => {
    const given = lookUp(variables, name) ?? (answers.get(name) || fallback)
    return typeof given === 'string' ? [given] : []
  }
  return {
    extraVars: mappingOf([...entriesOf(variables), ...entries]),
    secrets: prompts.filter((prompt) => prompt.private).flatMap(secretOf),
  }
}
