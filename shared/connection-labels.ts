import type { Connection } from './connection.ts'

/** In the order in which they are shown. */
export const connectionLabels: Record<keyof Connection, string> = {
  local: 'Run on this machine',
  address: 'Address',
  port: 'Port',
  user: 'User',
  keyFile: 'Key file',
  passphrase: 'Key passphrase',
  password: 'Password',
  jumpAddress: 'Jump host',
  jumpPort: 'Jump port',
  jumpUser: 'Jump user',
  jumpKeyFile: 'Jump key file',
  jumpPassphrase: 'Jump key passphrase',
  jumpPassword: 'Jump password',
  become: 'Become',
  becomeMethod: 'Become method',
  becomeUser: 'Become user',
  becomePassword: 'Become password',
}
