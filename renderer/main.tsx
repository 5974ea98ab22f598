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
import { LoginGate } from './access/login-gate.tsx'
import { router } from './app/router.ts'
import { queryClient } from './ui/api.ts'
import { refreshOnChange } from './ui/refresh.ts'
import { theme } from './ui/theme.ts'

window.windlass.onChange(refreshOnChange(queryClient))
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
