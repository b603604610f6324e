// Formats rows, and writes them into the documents and the chart.

import fs from 'node:fs'
import path from 'node:path'
import { format, resolveConfig } from 'prettier'
import { HEADLINES } from './published.ts'

export interface Row {
  title: string
  /** With its unit. */
  value: string
  peerValue: string
  peer: string
  ratio: number
  target: number | undefined
  /** The kind of input with the lowest ratio. */
  worstKind?: { kind: string; ratio: number }
}

const ROOT = path.join(import.meta.dirname, '..')
const DOCUMENTS = ['docs/performance.md', 'README.md', 'README.zh-CN.md']
/** `<!-- bench:NAME -->` or `<!-- bench:ratio TITLE -->`, the generated text, and `<!-- /bench -->`. */
const MARKER = /(<!-- bench:(\w+) (?:(.+?) )??-->)[^]*?(<!-- \/bench -->)/g
/** A lower ratio is listed as a tie or a loss. */
const MIN_WINNING_RATIO = 1.1
const TITLE_WIDTH = 60

export function formatDuration(nanoseconds: number): string {
  const exponent = Math.min(2, Math.floor(Math.log10(Math.max(1, nanoseconds)) / 3))
  return `${Number((nanoseconds / 1000 ** exponent).toPrecision(3))} ${['ns', 'µs', 'ms'][exponent]}`
}

const formatNumber = (ratio: number): string => ratio.toFixed(ratio < 2 ? 2 : ratio < 20 ? 1 : 0)

export const formatRatio = (ratio: number): string => `${formatNumber(ratio)}x`

export const missesTarget = ({ ratio, target = 0 }: Row): boolean => ratio < target

export const HEADER = `${''.padEnd(TITLE_WIDTH)}${'bianma'.padStart(9)} ${'peer'.padStart(9)}`

export function formatRow(row: Row): string {
  const { title, value, peerValue, ratio, peer, target, worstKind } = row
  const values = `${value.padStart(9)} ${peerValue.padStart(9)} ${ratio.toFixed(2).padStart(7)}x`
  const status = target
    ? `target ${formatRatio(target)} ${missesTarget(row) ? 'MISSED' : 'met'} `
    : ''
  // A mean must not hide a loss.
  const hidesLoss = worstKind && worstKind.ratio < Math.min(1, ratio * 0.99)
  const loss = hidesLoss ? `(${worstKind.kind}: ${formatRatio(worstKind.ratio)})` : ''
  return `${title.padEnd(TITLE_WIDTH)}${values}  ${peer}  ${status}${loss}`.trimEnd()
}

function formatTable(rows: Row[]): string {
  const header = ['Work', 'Fastest peer', 'bianma', 'Ratio', 'Target']
  const body = rows.map((row) => [
    row.title,
    row.peer,
    row.value,
    formatRatio(row.ratio),
    row.target ? `${formatRatio(row.target)}${missesTarget(row) ? ', **missed**' : ''}` : '',
  ])
  const lines = [header, header.map(() => '---'), ...body].map(
    (cells) => `| ${cells.join(' | ')} |`,
  )
  return ['<!-- prettier-ignore -->', ...lines].join('\n')
}

function drawChart(rows: Row[]): string {
  const [left, top, rowHeight] = [260, 44, 26]
  const scale = 300 / Math.max(...rows.map((row) => row.ratio))
  const bottom = top + rows.length * rowHeight
  const bars = rows.map(({ title, ratio, peer }, index) => {
    const [y, width] = [top + index * rowHeight, Math.round(ratio * scale)]
    return (
      `<text x="${left - 10}" y="${y + 14}" text-anchor="end">${title.replaceAll('`', '')}</text>` +
      `<rect x="${left}" y="${y}" width="${width}" height="18" rx="2" fill="#2f6fb3"/>` +
      `<text x="${left + width + 6}" y="${y + 14}"><tspan font-weight="bold">${formatRatio(ratio)}</tspan> ${peer}</text>`
    )
  })
  const baseline = left + Math.round(scale)
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-30 0 780 ${bottom + 26}" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect x="-30" width="100%" height="100%" rx="6" fill="#fff"/>
<text x="-14" y="26" font-size="15" font-weight="bold">Times as fast as the fastest peer</text>
${bars.join('\n')}
<path d="M${baseline} ${top - 4}V${bottom}" stroke="#1f2328" stroke-dasharray="3"/><text x="${baseline}" y="${bottom + 15}" text-anchor="middle">1x</text>
</svg>
`
}

const readDocument = (file: string): string => fs.readFileSync(path.join(ROOT, file), 'utf8')

/** Returns the titles of the rows that the documents name. */
export function getPublishedTitles(): Set<string> {
  const markers = DOCUMENTS.flatMap((file) => [...readDocument(file).matchAll(MARKER)])
  return new Set([
    ...HEADLINES.map(([title]) => title),
    ...markers.flatMap((match) => match[3] ?? []),
  ])
}

/** `rows` must include every published title. */
export async function writeReport(method: string, rows: Row[]): Promise<void> {
  const rowsByTitle = new Map(rows.map((row) => [row.title, row]))
  const headlines = HEADLINES.map(([title, label]) => ({
    ...rowsByTitle.get(title)!,
    title: label,
  }))
  const losses = rows.filter(
    (row) =>
      (row.ratio < MIN_WINNING_RATIO || missesTarget(row)) &&
      !HEADLINES.some(([title]) => title === row.title),
  )
  const blocks: Record<string, string> = {
    method,
    headlines: formatTable(headlines),
    losses: formatTable(losses),
  }
  for (const file of DOCUMENTS) {
    const text = readDocument(file).replace(MARKER, (_, start, name, title, end) => {
      if (name === 'ratio') return start + formatNumber(rowsByTitle.get(title)!.ratio) + end
      if (!(name in blocks)) throw new Error(`${file}: unknown marker ${start}`)
      return `${start}\n\n${blocks[name]}\n\n${end}`
    })
    const filepath = path.join(ROOT, file)
    fs.writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }))
  }
  const chartRows = headlines.filter((_, index) => HEADLINES[index][2] === 'chart')
  fs.writeFileSync(path.join(ROOT, 'docs', 'speed.svg'), drawChart(chartRows))
}
