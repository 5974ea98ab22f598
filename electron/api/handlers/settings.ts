import type { settingsMethods } from '../../../shared/contract/settings.ts'
import { chooseAnsible, forgetInstallations, listInstallations, usualAnsible } from '../../ansible/installations.ts'
import { ansibleSettings, changeAnsibleSettings } from '../../ansible/settings.ts'
import { knownHostsFile } from '../../ansible/ssh/host-keys.ts'
import type { Handlers } from '../handler.ts'

export const settingsHandlers: Handlers<typeof settingsMethods> = {
  async 'settings.get'(_, { store }) {
    const { executable, mostForks } = ansibleSettings(store)
    return {
      dataDir: store.dataDir,
      keyLocation: store.keyLocation,
      knownHostsFile: knownHostsFile(store),
      ansible: (await usualAnsible(store)) ?? null,
      ansibleChosen: executable !== null,
      mostForks,
    }
  },
  async 'settings.change'({ ansible, mostForks }, { store }) {
    if (ansible !== undefined) await chooseAnsible(store, ansible)
    if (mostForks !== undefined) changeAnsibleSettings(store, { mostForks })
    return {}
  },
  'settings.listAnsibles': (_, { store }) => listInstallations(store),
  'settings.searchAgain'() {
    forgetInstallations()
    return {}
  },
}
