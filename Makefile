VERSION ?= $(or $(shell git describe --tags --always --dirty 2>/dev/null),dev)
PREFIX ?= /usr/local

# go-gl wants pkg-config and GL headers; include/ stands in for both. --as-needed keeps libGL out
# of the binary, and go-nvml resolves its symbols lazily, so "-z now" must never be on.
export PKG_CONFIG := true
export CGO_CFLAGS := -O2 -w -I'$(CURDIR)/include'
export CGO_LDFLAGS := -Wl,--as-needed -Wl,-z,lazy
export GOFLAGS += -trimpath
export VERSION

.PHONY: build run test lint cross bench docs recording dist install clean

build:
	CGO_ENABLED=1 go build -ldflags '-s -X main.version=$(VERSION)' -o bin/gpuwhy ./cmd/gpuwhy

run: build
	@bin/gpuwhy || [ $$? -ne 2 ]
