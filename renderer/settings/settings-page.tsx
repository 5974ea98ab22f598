import type { ComponentType, ReactNode } from 'react'
import { AccountSection } from '../access/account-section.tsx'
import { OperatorsSection } from '../access/operators-section.tsx'
import { DefaultsSection } from '../connections/defaults-section.tsx'
import { Page, PageBody } from '../ui/page.tsx'
import { AnsibleSection } from './ansible-section.tsx'
import { DataSection } from './data-section.tsx'

/** Each draws one `Section` and fetches what it shows. */
const sections: ComponentType[] = [AnsibleSection, DefaultsSection, AccountSection, OperatorsSection, DataSection]

export function SettingsPage(): ReactNode {
  return (
    <Page title="Settings">
      <PageBody>
        {sections.map((Section, index) => (
          <Section key={index} />
        ))}
      </PageBody>
    </Page>
  )
}
