export { decodeHtml, decodeResponse, detectEncoding, rankEncodings } from './page.ts'
export { decodeHtmlStream } from './stream.ts'
