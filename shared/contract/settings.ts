export const settingsMethods = {}
