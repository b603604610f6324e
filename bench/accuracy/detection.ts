// Detection on whole documents and on seeded excerpts of them.

import { iconv } from '../peers.ts'
import {
  type Case,
  type Row,
  addWrongLabel,
  createConfidenceRow,
  printDetectionTable,
} from './detectors.ts'
import { type Document, loadRealDocuments, loadTranslations } from './documents.ts'
import { NON_ASCII, createExcerpts, nextInt, pick, resetSeed, withText } from './excerpts.ts'

/** Each group of encodings, its target, and a pattern. The first match counts. */
const GROUPS: [string, number, RegExp][] = [
  ['CJK', 100, /gbk|big5|shift_jis|euc|2022/],
  ['UTF-8', 100, /utf-8/],
  ['UTF-16 and 32', 99, /utf/],
  ['Mac and DOS', 93, /mac|cp|ibm/],
  ['other non-Latin scripts', 99, /125[1356]|koi|874|8859-[5-8]/],
  ['Latin', 97, /./],
]
const WIDE_ENCODINGS = ['utf-16le', 'utf-16be', 'utf-32le', 'utf-32be']

function getGroup({ encoding }: Document): string | undefined {
  return GROUPS.find(([, , pattern]) => pattern.test(encoding))?.[0]
}

/** Prefixes `document` with one of `fragments`, random bytes, or titles cut inside a character. */
function addForeignBytes(document: Document, fragments: Document[]): Case {
  const createTitles = () =>
    createExcerpts([document], 10, 12).map(({ bytes }) => bytes.subarray(0, 9 + nextInt(8)))
  const foreign = fragments.filter(
    ({ encoding }) => (encoding === 'utf-8') !== (document.encoding === 'utf-8'),
  )
  const parts = pick<() => (string | Uint8Array)[]>([
    () => ['<!--', pick(foreign).bytes, '-->'],
    () => ['<!--', Buffer.alloc(1000).map(() => nextInt(256)), '-->'],
    () => createTitles().flatMap((title) => ['<li>', title, '</li>']),
  ])()
  const bytes = Buffer.concat([...parts.map((part) => Buffer.from(part)), document.bytes])
  return {
    ...document,
    bytes,
    text: iconv.decode(bytes, document.encoding),
    label: document.encoding,
  }
}

function createRows(documents: Document[]): Row[] {
  resetSeed()
  const wide = documents
    .filter(({ encoding }) => encoding === 'utf-8')
    .map((document) => withText(document, document.text.slice(0, 4000), pick(WIDE_ENCODINGS)))
  const narrow = documents.filter(({ encoding }) => !/utf-(16|32)|2022/.test(encoding))
  const web = narrow.filter((document) => getGroup(document) !== 'Mac and DOS')
  const cjk = narrow.filter((document) => getGroup(document) === 'CJK')
  const fragments = createExcerpts(cjk, 360, 1).map((each) =>
    withText(each, each.text.replaceAll('--', '')),
  )
  fragments.push(...fragments.map((fragment) => withText(fragment, fragment.text, 'utf-8')))
  const labelled = [1, 2, 4, 8, 32, 256].flatMap((length) =>
    createExcerpts([...narrow, ...wide], length, 2),
  )
  const undeclaredRows = [
    ...GROUPS.map(([group, target]) => ({
      title: `undeclared files: ${group}`,
      target,
      cases: [...documents, ...wide].filter((document) => getGroup(document) === group),
    })),
    ...[
      [2, 90],
      [4, 98],
      [8, 99.3],
    ].map(([length, target]) => ({
      title: `undeclared, ${length} non-ASCII characters`,
      target,
      cases: createExcerpts(web, length, 5),
    })),
  ]
  return [
    ...undeclaredRows,
    {
      title: 'a right label, 1 to 256 characters',
      target: 99.95,
      cases: labelled.map((each) => ({ ...each, label: each.encoding })),
    },
    ...[
      [8, 90],
      [500, 99],
    ].map(([length, target]) => ({
      title: `a wrong label, ${length} characters`,
      target,
      cases: createExcerpts(web, length, 3)
        .map(addWrongLabel)
        .filter(({ label }) => label),
    })),
    {
      title: 'a right label, after a fragment, random bytes or cut titles',
      target: 100,
      cases: narrow
        .filter(({ text }) => fragments.length > 0 && text.search(NON_ASCII) >= 0)
        .map((document) => addForeignBytes(document, fragments)),
    },
    createConfidenceRow(
      'undeclared',
      99,
      undeclaredRows.flatMap(({ cases }) => cases),
    ),
    createConfidenceRow('undeclared files', 99.8, documents),
  ]
}

export function printTables(): void {
  printDetectionTable('real pages and texts', createRows(loadRealDocuments()))
  printDetectionTable('translations', createRows(loadTranslations()))
}
