import { createTheme } from '@mantine/core'

const compact = { defaultProps: { size: 'xs' } }

/** Colours live in `tokens.css`. Controls are compact by default, so screens never pass a `size`. */
export const theme = createTheme({
  primaryColor: 'indigo',
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: 'ui-monospace, Menlo, "DejaVu Sans Mono", monospace',
  fontSizes: { xs: '12px', sm: '13px', md: '13px', lg: '15px', xl: '18px' },
  spacing: { xs: '8px', sm: '12px', md: '16px', lg: '24px', xl: '32px' },
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '20px' }, h2: { fontSize: '14px' }, h3: { fontSize: '13px' }, h4: { fontSize: '13px' } },
  },
  colors: {
    dark: [
      '#e6e7eb',
      '#c3c5cd',
      '#9c9fab',
      '#6b6e7a',
      '#3a3d47',
      '#2b2d35',
      '#1c1d23',
      '#15161a',
      '#0e0f12',
      '#09090b',
    ],
  },
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Badge: { defaultProps: { variant: 'light', color: 'gray', radius: 'sm' } },
    Button: compact,
    Checkbox: { defaultProps: { size: 'xs', radius: 4 } },
    Input: compact,
    InputWrapper: compact,
    ...Object.fromEntries(
      [
        'Autocomplete',
        'MultiSelect',
        'NativeSelect',
        'NumberInput',
        'PasswordInput',
        'Select',
        'TagsInput',
        'Textarea',
        'TextInput',
      ].map((name) => [name, compact]),
    ),
    Loader: compact,
    Menu: { defaultProps: { position: 'bottom-end', transitionProps: { duration: 0 } } },
    Modal: {
      defaultProps: {
        closeButtonProps: { 'aria-label': 'Close' },
        overlayProps: { backgroundOpacity: 0.45 },
        radius: 10,
        transitionProps: { duration: 0 },
        yOffset: '8vh',
      },
    },
    Radio: compact,
    SegmentedControl: { defaultProps: { size: 'xs', withItemsBorders: false, transitionDuration: 0 } },
    Switch: compact,
    Tooltip: { defaultProps: { openDelay: 350, fz: 'xs', multiline: true, maw: 360 } },
  },
})
