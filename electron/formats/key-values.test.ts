import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { readKeyValues } from './key-values.ts'
import { runAnsiblePython } from './testing/ansible-python.ts'

const TYPED = [
  'a=1 b=x,y  c= stray',
  `note="turn on now" it='s "so"' url=http://h/?a=b`,
  String.raw`path="C:\\dir" tab=a\tb quote="a\"b" e=\u00e9 re=\d+`,
  'sum={{ 1 + 2 }} block={% if x %}y{% endif %}\nnext=é',
]

test("name=value words give what Ansible's own reader gives", () => {
  const script = `import json, sys
from ansible.parsing.splitter import parse_kv
print(json.dumps([{k: v for k, v in parse_kv(text).items() if k != '_raw_params'} for text in json.load(sys.stdin)]))`
  const reference = runAnsiblePython(join(scratchFolder({ 'read.py': script }), 'read.py'), TYPED)
  expect(TYPED.map((text) => Object.fromEntries(readKeyValues(text)))).toEqual(reference)
})
