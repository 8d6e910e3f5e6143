# make build   bin/gecrank, with libtorch, which is installed first if it is missing
# make static  bin/gecrank-static, with everything that is not neural
# make demo    the whole path on the sample in testdata
# make test    the tests of both builds
# make lint    go vet and golangci-lint on both builds
# make bench   speed and memory beside other tools; see docs/development.md
# make reference  docs/commands.md, from the commands' help

DEVICE ?= cpu
BENCH ?= .
GOLANGCI_LINT ?= golangci-lint

# libtorch lives outside the checkout because its path is part of the key under which
# Go caches gotch, which takes minutes to compile.
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/gecrank
TORCH := $(or $(LIBTORCH),$(CACHE)/libtorch-2.1.2$(if $(filter cuda,$(DEVICE)),-cuda))
STUBS := $(CACHE)/cuda-stubs

# Nothing calls into libtorch_cuda by name, so the linker must be told to keep it.
KEEP_CUDA := $(if $(filter cuda,$(DEVICE)), -Xlinker --no-as-needed)
WITH_TORCH := CGO_ENABLED=1 \
	CGO_CXXFLAGS="-O1 -g0 '-I$(TORCH)/include' '-I$(TORCH)/include/torch/csrc/api/include'" \
	CGO_LDFLAGS="'-L$(TORCH)/lib' '-L$(STUBS)' '-Wl,-rpath,$(TORCH)/lib'$(KEEP_CUDA)"

.PHONY: build static libtorch demo test lint bench reference clean

build: libtorch
	$(WITH_TORCH) go build -tags libtorch -o bin/gecrank ./cmd/gecrank

static:
	CGO_ENABLED=0 go build -o bin/gecrank-static ./cmd/gecrank

libtorch:
	@LIBTORCH="$(LIBTORCH)" sh scripts/libtorch.sh "$(TORCH)" "$(STUBS)" "$(DEVICE)"

demo: build
	@sh scripts/demo.sh bin/gecrank out/demo

# Only these packages have code that depends on the build.
test: libtorch
	CGO_ENABLED=0 go test ./...
	$(WITH_TORCH) go test -tags libtorch ./internal/torch ./qe ./features ./cmd/...

lint: libtorch
	CGO_ENABLED=0 go vet ./...
	$(WITH_TORCH) go vet -tags libtorch ./...
	CGO_ENABLED=0 $(GOLANGCI_LINT) run
	$(WITH_TORCH) $(GOLANGCI_LINT) run --build-tags libtorch

bench: build static
	GECRANK_BIN="$(CURDIR)/bin/gecrank-static" GECRANK_TORCH_BIN="$(CURDIR)/bin/gecrank" \
		CGO_ENABLED=0 go test ./bench ./metric ./combine -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 2h -p 1

reference:
	CGO_ENABLED=0 go test ./cmd/gecrank -run TestReferenceIsCurrent -write-reference

clean:
	rm -rf bin out
