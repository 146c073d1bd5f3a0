"""Schemathesis, against a server of our own: no request crashes it, and every answer is as documented."""

import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_api_keeps_to_its_schema(server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.fight" = "{server.new_fight("hangar")}"\n')
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{server.origin}/openapi.json", "--header", f"Authorization: Bearer {server.token}"),
        *("--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "12", "--seed", "1"),
        *("--exclude-path-regex", "/(events|advice)$"),  # one streams without end, and one takes seconds a call
    ]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert finished.returncode == 0, finished.stdout[-4000:]
