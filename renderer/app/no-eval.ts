import { z } from 'zod'

// The page's policy forbids evaluated script, and zod would report a violation just by probing for it.
z.config({ jitless: true })
