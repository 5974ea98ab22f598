import type { Connection } from '../../../shared/connection.ts'

export interface Diagnosis {
  message: string
  remedy: string
  keyRefused?: true
}

/** The first that matches applies, so causes come before their consequences. `who` is the machine that failed. */
const CAUSES: [RegExp, (who: string, connection: Connection) => Diagnosis][] = [
  [/REVOKED HOST KEY/, (who) => ({ message: `${who} offered a revoked key.`, remedy: 'Give it a new host key.' })],
  [
    /IDENTIFICATION HAS CHANGED|Host key for .* has changed/,
    (who) => ({
      message: `${who} offered a different key from the one on record.`,
      remedy:
        'That is expected after a reinstall; otherwise someone may be intercepting the connection. Trust the key only if its fingerprint is the one that the machine itself shows.',
      keyRefused: true,
    }),
  ],
  [
    /Host key verification failed/,
    (who) => ({
      message: `${who} is not known yet, and your SSH configuration accepts only known hosts.`,
      remedy: 'Trust the key if its fingerprint is the one that the machine itself shows.',
      keyRefused: true,
    }),
  ],
  [
    /open failed: administratively prohibited/,
    () => ({
      message: 'The jump host does not allow forwarding.',
      remedy: 'Set AllowTcpForwarding yes in its sshd_config.',
    }),
  ],
  [
    /open failed: connect failed/,
    () => ({
      message: 'The jump host cannot reach the host.',
      remedy: 'Give the address and port as the jump host sees them, and check that the host is up.',
    }),
  ],
  [
    /Could not resolve hostname/,
    (who) => ({ message: `${who}'s name does not resolve.`, remedy: 'Check the spelling, or give its IP address.' }),
  ],
  [
    /Connection refused/,
    (who) => ({
      message: `${who} refused the connection.`,
      remedy: 'Check the port, and that its SSH server is running.',
    }),
  ],
  [
    /(?:Connection|Operation) timed out|No route to host|Network is unreachable|Host is down/,
    (who) => ({
      message: `${who} does not answer.`,
      remedy: 'Check that it is up, the address, and any VPN or firewall. It may need a jump host.',
    }),
  ],
  [
    /UNPROTECTED PRIVATE KEY FILE/,
    () => ({ message: 'SSH ignores the key file because others can read it.', remedy: 'Run chmod 600 on the file.' }),
  ],
  [
    /no such identity/,
    () => ({ message: 'The key file does not exist.', remedy: 'Choose it again in the connection settings.' }),
  ],
  [
    /Load key .*: (?:invalid format|error in libcrypto)/,
    () => ({
      message: 'The key file is not a private key that SSH can read.',
      remedy:
        'Choose the private key rather than its .pub file. It must be in OpenSSH or PEM format, with Unix line endings.',
    }),
  ],
  [
    /No stored answer to: Enter passphrase/,
    () => ({
      message: 'The key is protected by a passphrase.',
      remedy: 'Enter the passphrase in the connection settings, or add the key to your SSH agent.',
    }),
  ],
  [
    /Too many authentication failures/,
    (who) => ({
      message: `${who} gave up before SSH had tried the right key.`,
      remedy: 'Name the key file, and set IdentitiesOnly yes for it in ~/.ssh/config.',
    }),
  ],
  [
    /Permission denied \(|Invalid\/incorrect (?:username\/)?password/,
    (who, { password, passphrase }) => ({
      message: `${who} did not accept the login.`,
      remedy: password
        ? 'Check the user and the password.'
        : passphrase
          ? "Check the user and the key's passphrase, and that the key is in that user's authorized_keys."
          : "Check the user, and that your key is in that user's authorized_keys; or enter a password.",
    }),
  ],
  [
    /install the sshpass program/,
    () => ({
      message: 'Ansible needs sshpass for a password that the inventory sets.',
      remedy: 'Install sshpass, or enter the password in the connection settings instead.',
    }),
  ],
  [
    /Missing \w+ password|a password is required/,
    () => ({
      message: 'The login works, but becoming another user needs a password.',
      remedy: 'Enter the become password in the connection settings.',
    }),
  ],
  [
    /Incorrect \w+ password|privilege escalation prompt/,
    () => ({
      message: 'The login works, but becoming another user does not.',
      remedy: 'Check the become password and method.',
    }),
  ],
  [
    /not in the sudoers|is not allowed to (?:execute|run sudo)|sudo: (?:command )?not found/,
    () => ({
      message: 'The login works, but the user may not use sudo.',
      remedy: 'Allow it in sudoers, or choose another become method.',
    }),
  ],
  [
    /python[\d.]*: (?:command )?(?:not found|No such file)|set the interpreter|interpreter .* was not found|requires Python|SyntaxError/i,
    () => ({
      message: 'The login works, but the host has no Python that this Ansible can use.',
      remedy: 'Install Python 3 there, or set ansible_python_interpreter.',
    }),
  ],
  [
    /kex_exchange_identification|Connection (?:closed|reset) by/,
    (who) => ({
      message: `${who} closed the connection before the login.`,
      remedy: 'Check that the port is that of its SSH server, and that the server admits this machine.',
    }),
  ],
]

/** Puts what SSH or Ansible said into plain words, if the cause is a familiar one. */
export function diagnose(detail: string, connection: Connection): Diagnosis | undefined {
  // This is how SSH reports that the connection through a jump host ended before it began.
  const atJump = /Connection closed by UNKNOWN/.test(detail)
  const login = atJump ? { password: connection.jumpPassword, passphrase: connection.jumpPassphrase } : connection
  const explain = CAUSES.find(([pattern]) => pattern.test(detail))?.[1]
  return explain?.(atJump ? 'The jump host' : 'The host', login)
}
