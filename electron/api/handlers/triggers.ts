import type { triggerMethods } from '../../../shared/contract/triggers.ts'
import { historyOf } from '../../triggers/firings.ts'
import { createTrigger, deleteTrigger, renewSecret, updateTrigger } from '../../triggers/save.ts'
import { getTrigger, listTriggers, showTrigger } from '../../triggers/stored.ts'
import { nextTimes } from '../../triggers/timetable.ts'
import type { Handlers } from '../handler.ts'

export const triggerHandlers: Handlers<typeof triggerMethods> = {
  'triggers.list': (_, { store }) => listTriggers(store),
  'triggers.create'(fields, { store, operator }) {
    const { id, secret } = createTrigger(store, fields, operator)
    return { trigger: showTrigger(store, id), secret }
  },
  'triggers.update'({ triggerId, ...changes }, { store, operator }) {
    updateTrigger(store, triggerId, changes, operator)
    return showTrigger(store, triggerId)
  },
  'triggers.renewSecret': ({ triggerId }, { store, operator }) => ({ secret: renewSecret(store, triggerId, operator) }),
  'triggers.delete'({ triggerId }, { store }) {
    deleteTrigger(store, triggerId)
    return {}
  },
  'triggers.history': ({ triggerId }, { store }) => historyOf(store, getTrigger(store, triggerId).id),
  'triggers.nextTimes': (timetable) => nextTimes(timetable, Date.now(), 5),
  'triggers.listener': (_, { triggers }) => triggers.listener(),
  'triggers.setListener': (changes, { triggers }) => triggers.setListener(changes),
}
