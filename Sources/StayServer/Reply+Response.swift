import StayFastCGI
import StayHandler
import StaySupport

extension Reply {
    /// A response in CGI's form.
    init(_ response: Response, isForHead: Bool, microseconds: Int, id: String? = nil) {
        var head = ByteBuffer(capacity: 1024)
        head.append(ascii: "Status: ")
        head.append(digits: 3, of: UInt64((200...599).contains(response.status) ? response.status : 500))
        head.append(ascii: Self.reason(for: response.status))
        for (name, value) in response.headers.fields {
            head.append(ascii: "\r\n")
            head.append(name)
            head.append(ascii: ": ")
            head.append(value)
        }
        if let id {
            head.append(ascii: "\r\nX-Request-Id: ")
            head.append(id)
        }
        if !response.body.isEmpty, response.headers["Content-Length"] == nil {
            head.append(ascii: "\r\nContent-Length: ")
            response.body.count.append(to: &head)
        }
        // nginx.conf ignores Cache-Control, but this keeps an answer out of its cache whatever the key.
        let caching = response.headers["Cache-Control"] ?? ""
        if caching != Caching.briefly, !caching.hasPrefix("public") { head.append(ascii: "\r\nX-Accel-Expires: 0") }
        head.append(ascii: "\r\nServer-Timing: app;dur=")
        (microseconds / 1000).append(to: &head)
        head.append(ascii: ".")
        head.append(digits: 3, of: UInt64(microseconds % 1000))
        head.append(ascii: "\r\n\r\n")
        self.init(head: head.bytes, body: isForHead ? [] : response.body)
    }

    private static func reason(for status: Int) -> StaticString {
        switch status {
        case 200: " OK"
        case 204: " No Content"
        case 304: " Not Modified"
        case 400: " Bad Request"
        case 401: " Unauthorized"
        case 403: " Forbidden"
        case 404: " Not Found"
        case 405: " Method Not Allowed"
        case 409: " Conflict"
        case 429: " Too Many Requests"
        case 500: " Internal Server Error"
        case 503: " Service Unavailable"
        default: " Other"
        }
    }
}

extension ByteBuffer {
    /// A responder's text may come from its request, so nothing in it can end a line.
    fileprivate mutating func append(_ text: String) {
        text.withBytes { bytes in
            guard bytes.reduce(UInt8.max, min) < 0x20 else { return append(contentsOf: bytes) }
            append(contentsOf: bytes.map { max($0, 0x20) })
        }
    }
}
