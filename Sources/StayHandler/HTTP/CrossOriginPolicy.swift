import StayModel

/// Which web pages may read responses.
struct CrossOriginPolicy: Sendable {
    static let methods = "GET, HEAD, OPTIONS"

    /// `*`, or origins such as `https://app.example.com`.
    let allowedOrigins: [String]

    func apply(to response: inout Response, for request: Request) {
        guard !allowedOrigins.isEmpty else { return }
        let allowsAll = allowedOrigins.contains("*")
        if !allowsAll { response.headers.add("Vary", "Origin") }
        // What is sent back is the owner's text, never the request's.
        let origin = request.headers["Origin"]
        guard let allowed = allowsAll ? "*" : allowedOrigins.first(where: { $0 == origin }) else { return }
        response.headers.add("Access-Control-Allow-Origin", allowed)
        guard request.method == "OPTIONS" else {
            let exposed = "ETag, Link, Retry-After, X-Has-Next-Page, X-Ignored-Parameters, X-Request-Id, X-Total-Count"
            return response.headers.add("Access-Control-Expose-Headers", exposed)
        }
        let asked = request.headers["Access-Control-Request-Headers"].flatMap { Self.isNameList($0) ? $0 : nil }
        response.headers.add("Access-Control-Allow-Methods", Self.methods)
        response.headers.add("Access-Control-Allow-Headers", asked ?? "If-None-Match")
        response.headers.add("Access-Control-Max-Age", "86400")
    }

    private static func isNameList(_ text: String) -> Bool {
        (1...512).contains(text.utf8.count) && text.utf8.allSatisfy { $0.isUnreservedInURL || ", ".utf8.contains($0) }
    }
}
