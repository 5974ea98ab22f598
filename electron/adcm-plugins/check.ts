import { z } from 'zod'
import { jobChecks } from '../store/schema/reports.ts'
import { flag, text } from './arguments.ts'
import { plugin } from './plugin.ts'

const checkArguments = z
  .strictObject({
    title: text,
    result: flag,
    msg: text.nullish(),
    success_msg: text.nullish(),
    fail_msg: text.nullish(),
    group_title: text.nullish(),
    group_success_msg: text.default(''),
    group_fail_msg: text.default(''),
  })
  .refine(
    ({ msg, success_msg, fail_msg }) =>
      typeof msg === 'string' || (typeof success_msg === 'string' && typeof fail_msg === 'string'),
    'Give "msg", or both "success_msg" and "fail_msg".',
  )

export const check = plugin(checkArguments, ({ store, jobId, host, mask }, given) => {
  const message = (given.result ? given.success_msg : given.fail_msg) || given.msg || ''
  store.db
    .insert(jobChecks)
    .values({
      jobId,
      host,
      result: given.result,
      title: mask(given.title),
      message: mask(message),
      groupTitle: given.group_title ? mask(given.group_title) : null,
      groupSuccess: mask(given.group_success_msg),
      groupFailure: mask(given.group_fail_msg),
    })
    .run()
  return { changed: true, value: '' }
})
