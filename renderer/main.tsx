import './app/no-eval.ts'
import '@fontsource-variable/inter/wght.css'
import '@mantine/core/styles.layer.css'
import '@mantine/notifications/styles.layer.css'
import './ui/tokens.css'
import './ui/base.css'
import { MantineProvider } from '@mantine/core'
import { QueryClientProvider } from '@tanstack/react-query'
import { RouterProvider } from '@tanstack/react-router'
import { createRoot } from 'react-dom/client'
import type { ChangeEvent } from '../shared/events.ts'
import { LoginGate } from './access/login-gate.tsx'
import { router } from './app/router.ts'
import { queryClient } from './ui/api.ts'
import { theme } from './ui/theme.ts'

// Refreshing needs the whole contract, which the first screen should not wait for.
let refreshing: Promise<(event: ChangeEvent) => void> | undefined
window.windlass.onChange((event) => {
  refreshing ??= import('./ui/refresh.ts').then(({ refreshOnChange }) => refreshOnChange(queryClient))
  void refreshing.then((refresh) => refresh(event))
})
// The page's code loads while the console opens its data.
void router.load()
window.windlass.onNavigate((path) => router.history.push(path))

createRoot(document.getElementById('root')!).render(
  <MantineProvider theme={theme} defaultColorScheme="auto">
    <QueryClientProvider client={queryClient}>
      <LoginGate>
        <RouterProvider router={router} />
      </LoginGate>
    </QueryClientProvider>
  </MantineProvider>,
)
