export const bundleMethods = {}
