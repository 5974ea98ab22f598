import { join } from 'node:path'

export interface LabOptions {
  /** The hosts that the console reaches directly: their names, or a count for `h1`, `h2`, … */
  hosts?: number | string[]
  /** Hosts that only execution node `xa` or `xb` reaches. `true` is `a1` and `a2` behind `xa`, and `b1` behind `xb`. */
  zones?: true | { xa?: string[]; xb?: string[] }
  /** Added to every connection from the console to a node's `address`. */
  roundTripMs?: number
}

export interface NodeLayout {
  name: string
  folder: string
  labAddress: string
  /** The node whose network this one is plugged into. */
  gateway: string
  /** An execution node's own address in its zone. */
  zoneAddress?: string
}

// These ranges are reserved for test networks, so a lab address is never that of a real machine.
const networks = { console: '198.18.0', xa: '198.18.1', xb: '198.18.2' }
const defaultZones = { xa: ['a1', 'a2'], xb: ['b1'] }

/** Every node of a lab, each after its gateway. */
export function layOut(labFolder: string, { hosts = 0, zones = {} }: LabOptions): NodeLayout[] {
  const place = (name: string, gateway: keyof typeof networks, number: number): NodeLayout => ({
    name,
    folder: join(labFolder, name),
    labAddress: `${networks[gateway]}.${number}`,
    gateway,
  })
  const names = typeof hosts === 'number' ? Array.from({ length: hosts }, (_, index) => `h${index + 1}`) : hosts
  const zoned = (['xa', 'xb'] as const).flatMap((gateway, zoneIndex) => {
    const members = (zones === true ? defaultZones : zones)[gateway]
    if (!members) return []
    return [
      { ...place(gateway, 'console', 2 + zoneIndex), zoneAddress: `${networks[gateway]}.1` },
      ...members.map((name, index) => place(name, gateway, 11 + index)),
    ]
  })
  return [place('console', 'console', 1), ...names.map((name, index) => place(name, 'console', 11 + index)), ...zoned]
}
