import { app, session } from 'electron'
import { isOurs } from './page-scheme.ts'

/** Keeps every page on our own files, off the network and without permissions. */
export function lockDown(): void {
  const { defaultSession } = session
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write'
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)))
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission))
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] }, (_request, answer) =>
    answer({ cancel: true }),
  )

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => isOurs(event.url) || event.preventDefault())
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
}
