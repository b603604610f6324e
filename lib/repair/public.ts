export { type RepairOptions, repairText } from './repair-text.ts'
