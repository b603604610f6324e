// `npm start`: fetches a GBK page from a local server, and builds a search URL from its title.

import { once } from 'node:events'
import http from 'node:http'
import { buildUrl, decodeResponse, encode } from 'bianma'

const page = encode('<meta charset="gb2312"><title>编码 & 解码</title><p>你好,世界', 'gbk')

// Like many real servers, this one declares the wrong charset.
const server = http.createServer((_, response) => {
  response.writeHead(200, { 'content-type': 'text/html; charset=iso-8859-1', connection: 'close' })
  response.end(page)
})
await once(server.listen(0, '127.0.0.1'), 'listening')
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())

const { text, encoding, source } = await decodeResponse(await fetch(`http://127.0.0.1:${port}/`))
server.close()

const title = /<title>(.*?)<\/title>/.exec(text)?.[1]
const url = buildUrl(
  { host: 'example.com', path: '/s', query: { wd: title } },
  { charset: encoding },
)
console.log(`encoding: ${encoding} (from ${source})\ntitle:    ${title}\nurl:      ${url}`)
