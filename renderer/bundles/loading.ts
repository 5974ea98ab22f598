/** What to read: a new bundle from a path, or a loaded one again. */
export type Loading = { path: string } | { bundleId: number; path?: string }

export const loadings = new EventTarget()

/** Hands the work to the dialog that the frame keeps mounted, so that it can start from any page. */
export function startLoading(loading: Loading): void {
  loadings.dispatchEvent(new CustomEvent('load', { detail: loading }))
}

export async function chooseBundle(choose: 'folder' | 'file', bundleId?: number): Promise<void> {
  const title = choose === 'folder' ? 'Choose a bundle folder' : 'Choose a bundle archive'
  const [path] = await window.windlass.choosePaths({ title, choose })
  if (path) startLoading(bundleId === undefined ? { path } : { bundleId, path })
}
