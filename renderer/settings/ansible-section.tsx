import { Button, Group, NumberInput, Radio, Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Installation } from '../../shared/contract/settings.ts'
import { useApi, useCommand } from '../ui/api.ts'
import { Failure } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { Section } from '../ui/page.tsx'
import { HowToGetAnsible } from './missing-ansible.tsx'

const AUTOMATIC = 'automatic'

function InstallationChoice({ path, version, python, problem }: Installation): ReactNode {
  return (
    <Radio
      value={path}
      disabled={problem !== null}
      label={version ? `ansible-core ${version}${python ? ` on Python ${python}` : ''}` : 'Not usable'}
      description={
        <>
          <span className="mono">{path}</span> {problem}
        </>
      }
    />
  )
}

function MostForks({ saved }: { saved: number }): ReactNode {
  const [typed, setTyped] = useState<string | number>(saved)
  const change = useCommand('settings.change')
  return (
    <Group gap="xs" align="end">
      <NumberInput
        label="Hosts at once"
        description="The most that one job works on together, unless its ansible.cfg sets forks."
        min={1}
        max={1000}
        allowDecimal={false}
        value={typed}
        onChange={setTyped}
      />
      <Button
        variant="default"
        disabled={typed === saved || typed === ''}
        onClick={() => change.mutate({ mostForks: Number(typed) })}
      >
        Save
      </Button>
    </Group>
  )
}

export function AnsibleSection(): ReactNode {
  const settings = useApi('settings.get', {})
  const installations = useApi('settings.listAnsibles', {})
  const change = useCommand('settings.change', { inline: true })
  const search = useCommand('settings.searchAgain')

  async function browse(): Promise<void> {
    const [ansible] = await window.windlass.choosePaths({ title: 'Choose ansible-playbook', choose: 'file' })
    if (ansible) change.mutate({ ansible })
  }

  const actions = (
    <>
      <Button variant="default" loading={installations.isRefetching} onClick={() => search.mutate({})}>
        Search again
      </Button>
      <Button variant="default" loading={change.isPending} onClick={() => void browse()}>
        Choose another…
      </Button>
    </>
  )
  return (
    <Section title="Ansible" description="The installation that runs playbooks." actions={actions}>
      <Loaded query={settings}>
        {({ ansible, ansibleChosen, mostForks }) => (
          <Stack>
            {ansible === null && <HowToGetAnsible />}
            <Failure error={change.error} />
            <Loaded query={installations}>
              {(found) =>
                found.length > 0 && (
                  <Radio.Group
                    aria-label="Installation"
                    value={ansibleChosen ? ansible : AUTOMATIC}
                    onChange={(path) => change.mutate({ ansible: path === AUTOMATIC ? null : path })}
                  >
                    <Stack gap="xs">
                      <Radio
                        value={AUTOMATIC}
                        label="The first one found"
                        description={!ansibleChosen && <span className="mono">{ansible}</span>}
                      />
                      {found.map((installation) => (
                        <InstallationChoice key={installation.path} {...installation} />
                      ))}
                    </Stack>
                  </Radio.Group>
                )
              }
            </Loaded>
            <MostForks key={mostForks} saved={mostForks} />
          </Stack>
        )}
      </Loaded>
    </Section>
  )
}
