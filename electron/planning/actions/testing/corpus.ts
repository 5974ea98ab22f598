import { join } from 'node:path'
import { loadBundle } from '../../../bundles/library.ts'
import { renderYamlTemplate } from '../../../formats/jinja/index.ts'
import { corpusRoot } from '../../../platform/testing/files.ts'
import type { Store } from '../../../store/store.ts'
import type { Mapping, Value } from '../../../../shared/value.ts'

export async function loadCorpusBundle(store: Store, name: string): Promise<number> {
  return (await loadBundle(store, join(corpusRoot, 'adcm/valid', name))).id
}

/** One of ADCM's own expectations, with its ids and paths filled in. */
export function expectedByAdcm(name: string, context: Mapping): Value {
  return renderYamlTemplate({ root: join(corpusRoot, 'adcm/expected'), path: `${name}.json.j2`, context })
}
