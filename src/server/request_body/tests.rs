use std::io::Write;
use std::net::IpAddr;
use std::task::Waker;

use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt};
use http_body_util::{BodyExt, Full, StreamBody};
use tonic::Code;

use super::*;

const SMALL: usize = 100;
const LARGE: usize = 4 << 20;

type Sent = Request<RequestBody<StreamBody<BoxStream<'static, Result<Frame<Bytes>, Status>>>>>;

fn limits() -> Arc<BodyLimits> {
    BodyLimits::new(SMALL, LARGE, 100_000, Duration::from_secs(10), Duration::from_secs(60))
}

fn framed(flags: u8, content: &[u8]) -> Vec<u8> {
    [&[flags][..], &(content.len() as u32).to_be_bytes(), content].concat()
}

fn message(length: usize) -> Vec<u8> {
    framed(0, &vec![7; length])
}

fn zipped(length: usize) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&vec![7; length]).unwrap();
    framed(1, &encoder.finish().unwrap())
}

/// A request whose pieces each come after so many seconds.
fn send(limits: &Arc<BodyLimits>, max: usize, is_stream: bool, pieces: &[(u64, &[u8])]) -> Sent {
    let pieces: Vec<_> = pieces.iter().map(|&(pause, piece)| (pause, piece.to_vec())).collect();
    let frames = stream::iter(pieces).then(|(pause, piece)| async move {
        if pause > 0 {
            sleep(Duration::from_secs(pause)).await;
        }
        Ok(Frame::data(piece.into()))
    });
    let request = Request::builder().header("grpc-encoding", "gzip");
    RequestBody::wrap(
        request.body(StreamBody::new(frames.boxed())).unwrap(),
        limits,
        max,
        is_stream,
        Spelling::GRPC,
    )
}

async fn read(request: &mut Sent) -> Result<Vec<Vec<u8>>, Code> {
    let mut messages = Vec::new();
    while let Some(frame) = request.body_mut().frame().await {
        messages.push(frame.map_err(|status| status.code())?.into_data().unwrap().to_vec());
    }
    Ok(messages)
}

#[tokio::test(start_paused = true)]
async fn messages_come_out_whole_however_they_are_cut() {
    let messages = vec![message(3), message(0), message(SMALL), message(1)];
    let all = messages.concat();
    for size in 1..=all.len() {
        let pieces: Vec<_> = all.chunks(size).map(|piece| (0, piece)).collect();
        assert_eq!(read(&mut send(&limits(), SMALL, true, &pieces)).await, Ok(messages.clone()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_malformed_or_oversized_body_is_refused_without_waiting_for_more() {
    let (two, started) = ([message(1), message(1)].concat(), Instant::now());
    let too_large = &message(SMALL + 1)[..PREFIX];
    for body in [too_large, &zipped(SMALL + 1), &framed(1, b"no gzip"), &framed(2, b""), &two] {
        let mut request = send(&limits(), SMALL, false, &[(0, body), (5, b"")]);
        assert_eq!(read(&mut request).await, Err(Code::InvalidArgument));
    }
    let mut cut_short = send(&limits(), SMALL, false, &[(0, &message(9)[..7])]);
    assert_eq!(read(&mut cut_short).await, Err(Code::InvalidArgument));
    assert_eq!(started.elapsed(), Duration::ZERO);

    let mut fits = send(&limits(), SMALL, false, &[(0, &zipped(SMALL))]);
    assert_eq!(read(&mut fits).await, Ok(vec![message(SMALL)]));
}

#[tokio::test(start_paused = true)]
async fn a_slow_message_is_waited_for_but_not_a_silent_or_an_endless_one() {
    for (length, pause, is_read) in [(1, 9, true), (1, 11, false), (2, 9, false)] {
        let message = message(length);
        let pieces: Vec<_> = message.chunks(1).map(|byte| (pause, byte)).collect();
        let expected =
            if is_read { Ok(vec![message.clone()]) } else { Err(Code::DeadlineExceeded) };
        assert_eq!(read(&mut send(&limits(), SMALL, false, &pieces)).await, expected);
    }
}

#[tokio::test(start_paused = true)]
async fn a_stream_may_be_quiet_between_messages_but_not_within_one() {
    let one = message(9);
    let mut quiet = send(&limits(), SMALL, true, &[(0, &one[..6]), (9, &one[6..]), (999, &one)]);
    assert_eq!(read(&mut quiet).await.unwrap().len(), 2);
    let mut stalled = send(&limits(), SMALL, true, &[(0, &one[..6]), (11, &one[6..])]);
    assert_eq!(read(&mut stalled).await, Err(Code::DeadlineExceeded));
}

#[tokio::test(start_paused = true)]
async fn requests_that_stall_make_way_for_newer_ones_oldest_first() {
    for (length, room) in [(LARGE, 7), (SMALL, 10_115)] {
        let (limits, message) = (limits(), message(length));
        let (start, end) = message.split_at(length);
        let mut requests = Vec::new();
        for _ in 0..room + 2 {
            let mut request = send(&limits, LARGE, false, &[(0, start), (1, end)]);
            assert!(read(&mut request).now_or_never().is_none());
            requests.push(request);
        }
        for (age, request) in requests.iter_mut().enumerate() {
            let refused = read(request).now_or_never() == Some(Err(Code::ResourceExhausted));
            assert_eq!(refused, age < 2, "{age} of {length} bytes");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn large_messages_count_unzipped_until_they_are_answered_and_small_ones_not_at_all() {
    let (limits, bomb, mut unanswered) = (limits(), zipped(LARGE - PREFIX), Vec::new());
    for _ in 0..BUDGET_BYTES / LARGE / 4 * 3 {
        let mut request = send(&limits, LARGE, false, &[(0, &bomb)]);
        read(&mut request).await.unwrap();
        unanswered.push(request.into_parts().0);
    }
    let (small, large) = (message(SMALL), message(SMALL + 1));
    let ask = async |body: &[u8]| {
        read(&mut send(&limits, LARGE, false, &[(0, &body[..50]), (1, &body[50..])])).await.err()
    };
    assert_eq!((ask(&small).await, ask(&large).await), (None, Some(Code::ResourceExhausted)));
    unanswered.pop();
    assert_eq!(ask(&large).await, None);
}

#[test]
fn an_address_that_floods_a_budget_pushes_out_only_its_own_requests() {
    let [honest, flooding] = [1, 2].map(|host| Network::from(IpAddr::from([192, 0, 2, host])));
    let (budget, waiting) = (Budget::new(100), Some(Waker::noop()));
    let shares = [honest].into_iter().chain([flooding; 50]).map(|from| budget.share(from));
    let shares: Vec<_> = shares.inspect(|share| share.hold(10, waiting).unwrap()).collect();
    assert_eq!((shares[0].hold(10, waiting), shares[1].hold(10, waiting)), (Ok(()), Err(NoRoom)));
}

#[test]
fn whole_requests_of_one_address_leave_room_for_another() {
    let [honest, greedy] = [1, 2].map(|host| Network::from(IpAddr::from([192, 0, 2, host])));
    let budget = Budget::new(100);
    let held = Vec::from_iter(
        (0..99).map(|_| budget.share(greedy)).filter(|share| share.hold(5, None).is_ok()),
    );
    assert_eq!((held.len(), budget.share(honest).hold(25, None)), (15, Ok(())));
}

#[tokio::test]
async fn only_a_method_for_large_messages_is_decoded_on_another_thread() {
    let json = Spelling { has_prefixes: true, json_of: Some("crownhead.v1.PlayMoveRequest") };
    let cases = [(json, framed(0, b"{}")), (Spelling::GRPC, zipped(SMALL))];
    for (spelling, message) in cases {
        for (max, is_at_once) in [(SMALL, true), (LARGE, false)] {
            let request = Request::builder().header("grpc-encoding", "gzip");
            let request = request.body(Full::new(Bytes::from(message.clone()))).unwrap();
            let mut body = RequestBody::wrap(request, &limits(), max, false, spelling).into_body();
            let first = body.frame().now_or_never();
            assert_eq!(first.is_some(), is_at_once);
            assert!(if is_at_once { first.unwrap() } else { body.frame().await }.unwrap().is_ok());
        }
    }
}
