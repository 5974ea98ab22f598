import { protocol } from 'electron'
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { packageRoot } from '../platform/installation.ts'

const SCHEME = 'windlass'
const HOST = 'console'
export const PAGE_URL = `${SCHEME}://${HOST}/index.html`

// Mantine and CodeMirror write style elements; no script is ever inline or evaluated.
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

export function isOurs(url: string | undefined): boolean {
  const parsed = URL.parse(url ?? '')
  return parsed?.protocol === `${SCHEME}:` && parsed.host === HOST
}

/** Must be called before the app is ready. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    // The URL parser has resolved every `..`, and escapes are left undecoded, so the path stays inside the folder.
    const path = join(packageRoot, 'out/renderer', new URL(url).pathname)
    const content = isOurs(url) ? await readFile(path).catch(() => undefined) : undefined
    if (!content) return new Response(null, { status: 404 })
    const type = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream'
    return new Response(content, { headers: { 'content-type': type, 'content-security-policy': CONTENT_POLICY } })
  })
}
