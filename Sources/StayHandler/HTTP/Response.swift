import StayModel
import StaySearch
import StaySupport

/// An HTTP response. The handler's own headers fit nginx's 4 KB buffer.
public struct Response: Sendable {
    public var status: Int
    public var headers: Headers
    public var body: [UInt8]
    /// For the metrics and the log.
    package var notes = SearchNotes()

    public init(status: Int, headers: Headers = [:], body: [UInt8] = []) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    /// As `application/problem+json`.
    public init(_ problem: Problem) { self.init(problem) { _ in } }

    /// - Parameter extend: Writes further members.
    init(_ problem: Problem, extend: (inout JSONWriter) -> Void) {
        let body = JSONWriter.bytes { json in
            json.object { json in
                json.field("type", problem.type)
                json.field("title", problem.title)
                json.field("status", problem.status)
                json.field("detail", problem.detail)
                json.key("errors")
                json.array(of: problem.errors) { json, fault in
                    json.object { json in
                        json.field("parameter", fault.parameter)
                        json.field("code", fault.code.rawValue)
                        json.field("detail", fault.detail)
                        json.field("position", fault.position)
                    }
                }
                extend(&json)
            }
        }
        self.init(
            status: problem.status, headers: ["Content-Type": "application/problem+json", "Cache-Control": "no-store"],
            body: body)
    }

    /// A 200 whose body is what `write` writes.
    init(
        contentType: String = "application/json", cacheControl: String, capacity: Int = 2_048,
        _ write: (inout JSONWriter) throws -> Void
    ) rethrows {
        self.init(status: 200, body: try JSONWriter.bytes(capacity: capacity, write))
        headers.add("Content-Type", contentType)
        headers.add("Cache-Control", cacheControl)
    }
}

extension Problem {
    static func badRequest(_ faults: [Fault]) -> Problem {
        Problem(status: 400, title: "Bad Request", detail: faults.map(\.detail).joined(separator: " "), errors: faults)
    }

    package static func unavailable(_ detail: String, errors: [Fault] = []) -> Problem {
        Problem(status: 503, title: "Service Unavailable", detail: detail, errors: errors)
    }

    package static func unbookable(because reasons: [String]) -> Problem {
        conflict(
            "The stay cannot be booked: \(reasons.joined(separator: ", ")).",
            reasons.map { Fault(parameter: "id", code: Code(rawValue: $0), detail: $0) })
    }

    package static func conflict(_ detail: String, _ faults: [Fault]) -> Problem {
        Problem(status: 409, title: "Conflict", detail: detail, errors: faults)
    }

    static func notFound(_ detail: String) -> Problem {
        Problem(status: 404, title: "Not Found", detail: detail)
    }
}
