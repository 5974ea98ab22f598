import { z } from 'zod'

const oneLine = z
  .string()
  .min(1)
  .max(1000)
  .regex(/^\P{Cc}*$/u, 'Must be one line, without control characters.')
const address = z
  .string()
  .trim()
  .max(253)
  .regex(/^[\w:][\w.:%-]*$/, 'Must be a host name or an IP address, with no user or spaces.')
  .refine((text) => text.split(':').length !== 2, 'Give the port in its own field.')
const user = z
  .string()
  .trim()
  .max(256)
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.@\\ -]*\$?$/u, 'Must be a user name: letters, digits and . _ - @ \\')
const port = z.int().min(1).max(65535)
const keyFile = oneLine.regex(/^~?\/(?!.*\$\{)/, 'Must be a full path, or begin with ~/')

const sharedFields = {
  port,
  user,
  keyFile,
  jumpAddress: address,
  jumpPort: port,
  jumpUser: user,
  jumpKeyFile: keyFile,
  becomeMethod: z.string().regex(/^\w[\w.]*$/, 'Must name a become plugin, such as sudo or su.'),
}
const secretFields = {
  passphrase: oneLine,
  password: oneLine,
  jumpPassphrase: oneLine,
  jumpPassword: oneLine,
  becomePassword: oneLine,
}
/** As defaults these would also apply to the tasks that a playbook runs on the console's own machine. */
const hostOnlyFields = { local: z.boolean(), address, become: z.boolean(), becomeUser: user }

export const secretName = z.object(secretFields).keyof()
export type SecretName = z.infer<typeof secretName>

/** How a host is reached. Whatever is absent is left to the inventory, the defaults and `~/.ssh/config`. */
export const connectionSettings = z.object({ ...hostOnlyFields, ...sharedFields }).partial()
export type ConnectionSettings = z.infer<typeof connectionSettings>
export type Connection = ConnectionSettings & Partial<Record<SecretName, string>>

function changesTo<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
): z.ZodObject<{ [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>> }, z.core.$strict> {
  return z.strictObject(
    Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, field.nullish()])),
  ) as never
}

/** An absent field stays as it is, and null clears one. */
export const connectionChanges = changesTo({ ...hostOnlyFields, ...sharedFields, ...secretFields })
export type ConnectionChanges = z.infer<typeof connectionChanges>
export const defaultsChanges = changesTo({ ...sharedFields, ...secretFields })

export const connectionView = z.object({
  settings: connectionSettings,
  /** The secrets that are stored. Their values never leave the console. */
  secrets: z.array(secretName),
  /** Settings in which the hosts asked about differ. They are left out of `settings`. */
  mixed: z.array(connectionSettings.keyof()),
})
export type ConnectionView = z.infer<typeof connectionView>

export const hostKey = z.object({ name: z.string(), type: z.string(), fingerprint: z.string() })

export const connectionTest = z.object({
  hostId: z.int(),
  host: z.string(),
  status: z.enum(['ok', 'failed', 'unreachable']),
  message: z.string(),
  remedy: z.string().nullable(),
  /** What SSH or Ansible itself said. */
  detail: z.string(),
  /** The key that the host offered, or its jump host if that is as far as the attempt got. */
  hostKey: hostKey.nullable(),
  /** The key was refused, and can be trusted with `connections.trustKey`. */
  keyRefused: z.boolean(),
})
export type ConnectionTest = z.infer<typeof connectionTest>
