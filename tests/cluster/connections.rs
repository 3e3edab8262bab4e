//! Services that are slow, doubled or wrongly set up.

use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use crate::cable::Cable;
use crate::cluster::Cluster;
use crate::database::run;
use crate::services::{Service, database_url, free_port};
use crate::support::{Server, eventually, psql};

fn nats_with(settings: &str) -> (Service, String) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("nats.conf");
    std::fs::write(&file, settings).unwrap();
    let nats = Service::nats(&["--config", file.to_str().unwrap()]);
    let url = format!("nats://127.0.0.1:{}", nats.port());
    (nats, url)
}

#[test]
fn backends_do_not_pile_up_while_a_synchronous_standby_is_down() {
    let cluster = Cluster::of(2);
    let wait_for_standby = |name: &str| {
        cluster.query(&format!("ALTER SYSTEM SET synchronous_standby_names = '{name}'"));
        cluster.query("SELECT pg_reload_conf()");
    };
    let backends = |state: &str| -> Vec<String> {
        let query = format!("SELECT pid FROM pg_stat_activity WHERE application_name LIKE 'blackjack%' AND {state}");
        cluster.query(&format!("{query} ORDER BY pid")).lines().map(str::to_owned).collect()
    };
    wait_for_standby("missing");
    eventually("each server's commit waits", || backends("wait_event = 'SyncRep'").len() == 2);
    let (commits, mut tried) = (backends("wait_event = 'SyncRep'"), std::collections::BTreeSet::new());
    while tried.len() < 10 {
        let waiting = backends("wait_event_type = 'Lock'");
        assert!(waiting.len() <= 4, "{waiting:?}");
        tried.extend(waiting);
        std::thread::sleep(Duration::from_millis(200));
    }
    // To end these would let them count with no copy on the standby.
    assert_eq!(backends("wait_event = 'SyncRep'"), commits);
    wait_for_standby("");
    cluster.wait_until_whole();
    cluster.connect(0).register("ann");
}

#[test]
fn a_frozen_host_and_a_standby_are_passed_over() {
    let postgres = Service::postgres(|_| ());
    let standby = Service::postgres(|data| std::fs::write(data.join("standby.signal"), "").unwrap());
    let [frozen, first] = [(); 2].map(|()| Cable::to(postgres.port()));
    frozen.set_cut(true);
    let hosts = [frozen.port(), standby.port(), first.port(), postgres.port()].map(|port| format!("127.0.0.1:{port}"));
    let server = Server::on_database(&format!("postgres://blackjack@{}/postgres", hosts.join(",")), 0, &[]);
    server.connect().register("ann");

    first.set_cut(true);
    let login = json!({ "type": "login", "name": "ann", "password": "secret words" });
    eventually("it uses the last", || {
        server.connect().try_send(login.clone()).is_some_and(|it| it.reply["name"] == "ann")
    });
}

#[test]
fn a_database_that_cannot_hold_every_name_is_refused() {
    let postgres = Service::postgres(|_| ());
    let made_as = |encoding: &str| {
        let url = database_url(postgres.port());
        psql(&url, &format!("CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0"));
        format!("{}{encoding}", url.trim_end_matches("postgres"))
    };
    let complaint = run(&["--database", &made_as("latin1")]).unwrap_err();
    assert!(complaint.contains("encoding is LATIN1") && complaint.contains("UTF-8"), "{complaint}");
    for encoding in ["utf8", "sql_ascii"] {
        let mut server = Server::on_database(&made_as(encoding), 0, &[]);
        server.connect().register("José");
        server.stop_and_restart();
        assert_eq!(server.connect().login("JOSÉ").reply["name"], "José");
    }
}

#[test]
fn a_list_of_buses_is_used_in_turn_and_each_loss_is_logged() {
    let postgres = Service::postgres(|_| ());
    let [mut first, mut second] = [(); 2].map(|()| Service::nats(&["--user", "cards", "--pass", "hush,hush"]));
    second.kill();
    let list =
        [free_port(), first.port(), second.port()].map(|port| format!("nats://cards:hush%2Chush@127.0.0.1:{port}"));
    let server = Server::on_database(&database_url(postgres.port()), 0, &["--bus", &list.join(", ")]);
    first.kill();
    eventually("the loss is logged", || server.log().contains("lost the bus"));
    second.start();
    eventually("it finds the other", || server.log().matches("connected to the bus").count() == 2);
    assert!(!server.log().contains("hush"));
}

#[test]
fn a_server_that_is_denied_its_subject_logs_it() {
    let postgres = Service::postgres(|_| ());
    for denied in ["subscribe", "publish"] {
        let user = format!("{{ user: cards, password: hush, permissions: {{ {denied}: {{ deny: \">\" }} }} }}");
        let (_nats, bus) = nats_with(&format!("authorization {{ users: [{user}] }}"));
        let server =
            Server::on_database(&database_url(postgres.port()), 0, &["--bus", &bus.replace("//", "//cards:hush@")]);
        eventually("the denial is logged", || server.log().contains("Permissions Violation"));
    }
}

#[test]
fn a_bus_that_takes_only_small_messages_is_refused() {
    let postgres = Service::postgres(|_| ());
    let (url, (_small, small), (_enough, enough)) =
        (database_url(postgres.port()), nats_with("max_payload: 65535"), nats_with("max_payload: 65536"));
    let complaint = run(&["--database", &url, "--bus", &small]).unwrap_err();
    assert!(complaint.contains("max_payload is 65535 bytes") && complaint.contains("65536"), "{complaint}");
    Server::on_database(&url, 0, &["--bus", &enough]).connect().register("ann");
}
