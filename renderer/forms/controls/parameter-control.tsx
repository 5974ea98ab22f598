import type { ReactNode } from 'react'
import { isSecret } from '../../../shared/parameters.ts'
import { ChoiceControl, VariantControl } from './choices.tsx'
import { ListControl, MapControl } from './collections.tsx'
import type { ParameterControlProps } from './control.ts'
import { FileControl } from './file.tsx'
import { JsonControl } from './json.tsx'
import { BooleanControl, NumberControl, SwitchControl, TextControl } from './scalars.tsx'
import { StructureControl } from './structure.tsx'

export function ParameterControl({ parameter, ...props }: ParameterControlProps): ReactNode {
  const secret = isSecret(parameter)
  switch (parameter.type) {
    case 'boolean':
      return <BooleanControl {...props} />
    case 'group':
      return <SwitchControl {...props} />
    case 'integer':
    case 'float':
      return <NumberControl {...props} type={parameter.type} />
    case 'string':
    case 'password':
      return <TextControl {...props} secret={secret} />
    case 'text':
    case 'secrettext':
      return <TextControl {...props} lines={2} />
    case 'file':
    case 'secretfile':
      return <FileControl {...props} secret={secret} />
    case 'list':
      return <ListControl {...props} />
    case 'map':
    case 'secretmap':
      return <MapControl {...props} secret={secret} />
    case 'json':
      return <JsonControl {...props} />
    case 'structure':
      return <StructureControl {...props} parameter={parameter} />
    case 'option':
      return <ChoiceControl {...props} options={parameter.options ?? []} />
    case 'variant':
      return <VariantControl {...props} parameter={parameter} />
    case 'selection_group': {
      const options = (parameter.subs ?? []).map(({ name, displayName }) => ({ label: displayName, value: name }))
      return <ChoiceControl {...props} options={options} />
    }
  }
}
