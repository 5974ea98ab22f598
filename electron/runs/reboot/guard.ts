/** A machine that no reboot may reach. */
export interface Protected {
  bootId: string
  /** Completes "It is …". */
  role: string
}

const IDENTITY = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\/\d+$/

/**
 * Why a host of this identity must not be rebooted. Only the boot id is compared: where two systems share a kernel,
 * nothing that can be read from inside proves that rebooting one spares the other.
 */
export function objectionTo(identity: string, machines: readonly Protected[]): string | undefined {
  if (!IDENTITY.test(identity)) return 'Its boot id could not be read.'
  const machine = machines.find(({ bootId }) => identity.startsWith(`${bootId}/`))
  return machine && `It is ${machine.role}, or shares its kernel.`
}
