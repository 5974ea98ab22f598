import type { TemplateRequest } from '../../../shared/template.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import type { PlaybookJob } from '../../ansible/playbook-job.ts'
import type { Division } from './division.ts'

/** What a launch was given, and a relaunch repeats. */
export type LaunchInput = Pick<TemplateRequest, 'templateId' | 'prompts' | 'answers' | 'callingHostId' | 'webhook'>

/** All that a run of a template fixes at launch. */
export interface TemplateState {
  input: LaunchInput
  clusterId: number
  division: Division
  /** By step, for a launch that has one. */
  limits: Record<string, string[]>
  job: Pick<PlaybookJob, 'projectDir' | 'playbooks' | 'extraVars' | 'tags' | 'args' | 'verbosity' | 'forks' | 'secrets'>
  /** Dropped when the run ends. */
  vaultPasswords: GivenVaultPasswords
}
