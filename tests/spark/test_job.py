"""The Spark job, on real executor processes that listen on loopback only."""
import os
import subprocess

from tests.support.tool import ROOT, TTT, ToolTest

# Stands in for ttt. The first time that it has loaded 3.csv, it dies.
FLAKY = """#!/bin/sh
"{ttt}" "$@"
status=$?
case "$*" in load*/3.csv) mkdir "{folder}/died" 2>/dev/null && kill -9 $$ ;; esac
exit $status
"""


class Job(ToolTest):
    def test_it_gives_what_one_load_does_despite_a_failed_task_and_a_refused_file(self):
        (self.folder / "logs").mkdir()
        logs = [self.generate(f"logs/{i}.csv", 2000, "--seed", i, "--players", 8, "--fault-every", 50)
                for i in range(5)] + [self.write("logs/notes.csv", "name,age\nann,3\n")]
        for name in "_SUCCESS", "_temporary/5.csv", ".0.csv.crc", "README.md", "notes.txt":
            self.write("logs/" + name, "We met on Friday.\n")
        self.write("flaky", FLAKY.format(ttt=TTT, folder=self.folder)).chmod(0o755)
        self.refusal("load t.db --first any", *logs)
        settings = ["spark.driver.host=127.0.0.1", "spark.driver.bindAddress=127.0.0.1",
                    "spark.ui.enabled=false", "spark.task.maxFailures=3", f"spark.local.dir={self.folder}"]
        done = subprocess.run(
            ["spark-submit", "--master", "local-cluster[2,1,1024]", *[f"--conf={s}" for s in settings],
             ROOT / "pipeline/spark/audit_logs.py", "all.db", "logs", "--shards", "shards",
             "--ttt", "./flaky", "--", "--first", "any"],
            cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=240,
            env={**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
                 "SPARK_SCALA_VERSION": "2.13"})
        self.assertEqual(done.returncode, 2, done.stdout[-6000:])
        self.assertIn("notes.csv: ", done.stdout)
        self.assertIn("skipped 5 files", done.stdout)
        self.assertIn("ttt ended with status -9", done.stdout)
        self.assertEqual(len(list((self.folder / "shards").iterdir())), 5)
        self.assertTrue(self.contents("all.db") == self.contents())
        self.assertEqual(self.json("ratings all.db"), self.json("ratings t.db"))
