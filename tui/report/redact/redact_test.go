package redact

import (
	"testing"

	"gpuwhy/knowledge"
)

func TestRedaction(t *testing.T) {
	clean := For(knowledge.Facts{Host: knowledge.Known("kestrel7.example.org", ""), Users: knowledge.Known([]string{"jdoe", "nvidia"}, "")})
	for text, want := range map[string]string{
		"on kestrel7 and Kestrel7.example.org, as jdoe":                             "on HOST and HOST, as USER",
		"/data/jdoe-env/lib:/home/nvidia/x":                                         "/data/USER-env/lib:/home/USER/x",
		`C:\Users\Ann Lee\app.exe`:                                                  `C:\Users\USER\app.exe`,
		"amy@tower:~$ ./a":                                                          "USER@HOST:~$ ./a",
		"Aug 26 14:08:07 tower kernel: NVRM":                                        "Aug 26 14:08:07 HOST kernel: NVRM",
		"DISPLAY=192.168.1.20:0 or fe80::1ff:fe23:4567":                             "DISPLAY=ADDRESS:0 or ADDRESS",
		"GPU-8f6c1a2b-1234-4abc-9def-0123456789ab":                                  "GPU-UUID",
		"Serial Number : 0324218045678, 3c:ec:ef:12:34:56":                          "Serial Number : SERIAL, ADDRESS",
		"HF_TOKEN=abc ./a --api-key xyz https://a:b@x.org ghp_0123456789abcdefghij": "HF_TOKEN=SECRET ./a --api-key SECRET https://SECRET@HOST SECRET",
	} {
		if got := clean(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for _, text := range []string{
		"nvidia 580.95.05, kernel 5.15.90.1-microsoft-standard-WSL2", "Release: 1.20.8.1, libcudnn.so.8.9.2.26", "0000:01:00.0 at 14:08:07, pci@0000:03:00.0",
		"std::bad_alloc in c10::cuda, localhost:10.0, 127.0.0.1", "Serial number of failed request:  27", "Key was rejected by service", "Driver version 31.0.15.3623",
	} {
		if got := clean(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
