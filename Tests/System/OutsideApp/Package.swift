// swift-tools-version: 6.0

import PackageDescription

// An app that is no part of stayedge. test_outside_app.py builds it against a clone at STAYEDGE_GIT_URL.
let package = Package(
    name: "OutsideApp",
    platforms: [.macOS(.v14)],
    dependencies: [.package(url: Context.environment["STAYEDGE_GIT_URL"] ?? "", from: "1.0.0")],
    targets: [
        .executableTarget(name: "OutsideApp", dependencies: [.product(name: "StayClient", package: "stayedge")])
    ]
)
