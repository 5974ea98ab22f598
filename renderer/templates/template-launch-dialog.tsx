import type { ReactNode } from 'react'
import type { Template } from '../../shared/contract/templates.ts'
import { SourceNotice } from '../bundles/source-notice.tsx'
import { LaunchDialog } from '../launch/launch-dialog.tsx'
import { useTemplateForm } from './template-form.tsx'

export function TemplateLaunchDialog({ template, onClose }: { template: Template; onClose: () => void }): ReactNode {
  const { isPending, request, form } = useTemplateForm(template)
  if (isPending) return null
  return (
    <LaunchDialog
      title={template.name}
      request={request}
      notice={<SourceNotice bundleId={template.bundleId} />}
      form={form}
      onClose={onClose}
    />
  )
}
