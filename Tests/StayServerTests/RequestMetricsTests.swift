import Testing

@testable import StayServer

@Test func latencyBucketsAreCumulativeAndIncludeTheirBound() {
    let metrics = RequestMetrics()
    for microseconds in [50, 51, 9_000_000] { metrics.record(.map, status: 200, microseconds: microseconds) }
    metrics.record(.map, status: 418, microseconds: 0)
    var page = MetricsPage()
    metrics.write(to: &page)

    let expected = [
        #"stayedge_requests_total{route="/api/map",status="200"} 3"#,
        #"stayedge_requests_total{route="/api/map",status="other"} 1"#,
        #"stayedge_request_duration_seconds_bucket{route="/api/map",le="0.00005"} 2"#,
        #"stayedge_request_duration_seconds_bucket{route="/api/map",le="2.5"} 3"#,
        #"stayedge_request_duration_seconds_bucket{route="/api/map",le="+Inf"} 4"#,
        #"stayedge_request_duration_seconds_sum{route="/api/map"} 9.000101"#,
    ]
    #expect(Set(expected).subtracting(page.text.split(separator: "\n").map(String.init)) == [])
}
