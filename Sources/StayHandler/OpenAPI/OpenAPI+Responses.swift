import StayModel

extension OpenAPI {
    var responses: Node {
        let retryAfter: Node = ["Retry-After": header(.count, "Seconds to wait.")]
        let fault: Node = ["parameter": "minPrice", "code": "contradictory", "detail": "minPrice is above maxPrice."]
        return [
            "NotModified": ["description": "`If-None-Match` names the present `ETag`."],
            "BadRequest": problem(400, "Bad Request", "A parameter is wrong; `errors` has every fault.", [fault]),
            "Forbidden": problem(403, "Forbidden", "This path is closed to your address."),
            "NotFound": problem(404, "Not Found", "No listing has this id."),
            "Conflict": problem(
                409, "Conflict",
                "The stay cannot be booked, and `errors` has the reasons; or its total is not that expected."),
            "URITooLong": problem(414, "URI Too Long", "A URL may have up to \(SearchLimits.maxURLBytes / 1_024) KB."),
            "TooManyRequests": problem(429, "Too Many Requests", "This address is over its rate limit.")
                .with(["headers": retryAfter]),
            "Unavailable": problem(
                503, "Service Unavailable",
                "The search ran past its deadline, or the server is down. With the code `openQuestion`, no dates can be "
                    + "searched until the catalog's owner answers one; with `stale`, until the server has caught up."
            )
            .with(["headers": retryAfter]),
        ]
    }

    var pagingHeaders: Node {
        [
            "X-Total-Count": header(.count, "The exact number of matches.").with(["required": true]),
            "X-Has-Next-Page": header(.flag, "Whether a page follows.").with(["required": true]),
            "X-Stale-Seconds": header(.count, "Present while the server knows that it is behind its source."),
            "Link": header(.text, "Relative URLs of the neighbouring pages. Left out when they are very long."),
            "ETag": header(.text, "Send it as `If-None-Match` to get a 304 while the answer is the same."),
        ]
    }

    func sharedResponse(_ name: String) -> Node { ["$ref": "#/components/responses/\(name)"] }

    func response(
        _ description: String, _ schema: Node, example: Node, as mediaType: String = "application/json"
    ) -> Node {
        ["description": .string(description), "content": [mediaType: ["schema": schema, "example": example]]]
    }

    private func problem(_ status: Int, _ title: Node, _ detail: String, _ errors: Node = []) -> Node {
        let example: Node = [
            "type": "about:blank", "title": title, "status": .number(status), "detail": .string(detail),
            "errors": errors,
        ]
        return response(detail, .schema("Problem"), example: example, as: "application/problem+json")
    }

    func header(_ schema: Node, _ description: String) -> Node {
        ["description": .string(description), "schema": schema]
    }
}
