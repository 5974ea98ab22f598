/** Every IPC channel between the page's preload script and the main process. */
export const channels = {
  call: 'windlass:call',
  choosePaths: 'windlass:choose-paths',
  change: 'windlass:change',
  navigate: 'windlass:navigate',
} as const
